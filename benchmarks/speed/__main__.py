"""Times every feature, as tables for docs/figures.md. Run it on a machine that is doing nothing else."""

import argparse
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import mansard

SECTIONS = ("generation", "features", "scale", "rendering", "learning", "decoding")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", default=SECTIONS, help=f"some of: {' '.join(SECTIONS)}")
name, *others = sections = parser.parse_args().sections
if others:
    # A process for each, or memory that one has freed would hide the next one's growth.
    for name in sections:
        subprocess.run([sys.executable, __file__, name], check=True)
else:
    mansard.register()
    print(f"\n## {name}\n", flush=True)
    with TemporaryDirectory() as folder:
        import_module(name).run(Path(folder))
