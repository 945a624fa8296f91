"""`retopo`, and `train-weaver`, which needs the training side."""

import sys
import warnings
from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.errors import MansardError
from ..engine.files import read_text
from ..engine.retopology.settings import WeaveSettings
from ..engine.retopology.shapes import Cloud
from .arguments import add_settings, length
from .output import require_blender
from .training_commands import training_side

_OUTPUTS = (".glb", ".fbx", ".usdc", ".obj", ".blend")


def _read_xyz(path: Path) -> Cloud:
    try:
        with warnings.catch_warnings(action="ignore"):  # NumPy warns of an empty file
            rows = np.loadtxt(read_text(path).replace(",", " ").splitlines(), usecols=range(6), ndmin=2)
    except ValueError as error:
        raise MansardError(f"Cannot read {path} as lines of x y z nx ny nz: {error}") from error
    return Cloud(rows[:, :3], rows[:, 3:])


def _retopo(options: Namespace) -> int:
    settings = WeaveSettings.from_attributes(options)
    if options.output.suffix.lower() not in _OUTPUTS:
        raise MansardError(f"Cannot write {options.output}: its name must end in one of {' '.join(_OUTPUTS)}")
    if options.output.exists() and options.input.exists() and options.output.samefile(options.input):
        raise MansardError(f"{options.output} is the input, which is never changed; choose another name")
    require_blender("Retopology")
    from ..addon.scene.retopology_objects import read_source, write_result
    from ..engine.retopology.pipeline import BeyondTolerance, retopologise

    source = (_read_xyz if options.input.suffix.lower() == ".xyz" else read_source)(options.input)
    try:
        result = retopologise(source, settings, options.model)
    except BeyondTolerance as refusal:
        print(f"mansard: {refusal}", file=sys.stderr)
        return 1
    write_result(result, options.output, not options.triangles)
    print(f"{options.output}: " + "; ".join(result.summary()))
    return int(bool(result.flaws))


def _train(options: Namespace) -> int:
    with training_side():
        from ..training.retopology.recipe import Run

    run = Run(options.archive, options.output, options.length)
    print(f"Wrote {run.ablate() if options.ablation else run.train()}")
    return 0


def add_to(commands: Any) -> None:
    parser = commands.add_parser("retopo", help="weave a light mesh from a dense one, or from a point cloud")
    parser.set_defaults(run=_retopo)
    parser.add_argument("input", type=Path, help="a mesh that Blender imports, or points with normals in .ply or .xyz")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help=f"its suffix picks the format: {' '.join(_OUTPUTS)}"
    )
    add_settings(parser, WeaveSettings)
    parser.add_argument("--triangles", action="store_true", help="do not merge triangles into quads")
    parser.add_argument("--model", type=Path, help="default: the shipped weaver")

    parser = commands.add_parser("train-weaver", help="make examples from artists' meshes, and train the weaver")
    parser.set_defaults(run=_train)
    parser.add_argument("archive", type=Path, help="a tar file of AUTHOR/PACK/NAME.obj")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the run's folder; run again to resume")
    parser.add_argument("--length", type=length, default=1.0, help="multiplies the recipe's examples and steps")
    parser.add_argument("--ablation", action="store_true", help="plot short runs with parts of the network left out")
