"""Times every feature, as tables for docs/figures.md. Run it on a machine that is doing nothing else."""

import argparse
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import mansard

SECTIONS = ("generation", "features", "scale", "rendering", "learning", "decoding")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", default=SECTIONS, help=f"some of: {' '.join(SECTIONS)}")
sections = parser.parse_args().sections
mansard.register()
for name in sections:
    print(f"\n## {name}\n", flush=True)
    with TemporaryDirectory() as folder:
        import_module(name).run(Path(folder))
