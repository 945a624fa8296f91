"""Times the product, as the Markdown tables of docs/speed.md. Run it on a machine that is doing nothing else."""

import argparse
import os
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import timing

import mansard

SECTIONS = ("ratios", "street", "features")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", default=SECTIONS, help=f"some of: {' '.join(SECTIONS)}")
parser.add_argument("--old", type=Path, metavar="FOLDER", help="a checkout of release 0.1, for the ratios")
parser.add_argument("--cpu", action="store_true", help="count processor seconds, as on a busy machine")
options = parser.parse_args()
if unknown := set(options.sections) - set(SECTIONS):
    parser.error(f"there is no section {unknown.pop()}")
if "ratios" in options.sections and not (options.old and (options.old / "blender_manifest.toml").is_file()):
    parser.error("the ratios need --old, with a checkout of release 0.1")

os.environ[timing.CPU_KEY] = "1" * options.cpu
start = time.perf_counter()
with TemporaryDirectory() as scratch:
    folder = Path(scratch)
    new = timing.Release(Path(mansard.__file__).parent, folder / "new")
    for name in options.sections:
        (folder / name).mkdir()
        releases = [timing.Release(options.old, folder / "old"), new] if name == "ratios" else [new]
        import_module(name).run(folder / name, *releases)
clock = "processor" if options.cpu else "wall"
print(f"\nTimes are by the {clock} clock, on {os.cpu_count()} cores. The run took {time.perf_counter() - start:.0f} s.")
