"""`retopo`, and `train-weaver`, which needs the training side."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..engine.errors import MansardError
from ..engine.retopology.settings import BakeSettings, WeaveSettings
from .arguments import add_settings, length
from .output import require_blender
from .training_commands import training_run, training_side

_OUTPUTS = (".glb", ".fbx", ".usdc", ".obj", ".blend")


def _retopo(options: Namespace) -> int:
    settings = WeaveSettings.from_attributes(options)
    if options.output.suffix.lower() not in _OUTPUTS:
        raise MansardError(f"Cannot write {options.output}: its name must end in one of {' '.join(_OUTPUTS)}")
    require_blender("Retopology")
    from ..addon.scene.baking import require_cycles
    from ..addon.scene.retopology_objects import Finish, read_original, write_result
    from ..engine.retopology.pipeline import BeyondTolerance, retopologise

    if size := BakeSettings.from_attributes(options).texture_size:
        require_cycles()
    original = read_original(options.input)
    try:
        result = retopologise(original.source, settings, options.model, original.materials)
    except BeyondTolerance as refusal:
        print(f"mansard: {refusal}", file=sys.stderr)
        return 1
    write_result(result, original, options.input, options.output, Finish(not options.triangles, size))
    print(f"{options.output}: " + "; ".join(result.summary()))
    return int(bool(result.flaws))


def _train(options: Namespace) -> int:
    with training_side():
        from ..training.retopology.recipe import Run

    run = Run(options.archives, options.output, options.length)
    with training_run(options.output, options.archives, "weaver.npz", "ablation.png"):
        print(f"Wrote {run.ablate() if options.ablation else run.train()}")
    return 0


def add_to(commands: Any) -> None:
    parser = commands.add_parser("retopo", help="make a light, baked mesh from a dense one, or from a point cloud")
    parser.set_defaults(run=_retopo)
    parser.add_argument("input", type=Path, help="a mesh that Blender imports, or points in .ply or .xyz")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help=f"its suffix picks the format: {' '.join(_OUTPUTS)}"
    )
    add_settings(parser, WeaveSettings)
    add_settings(parser, BakeSettings)
    parser.add_argument("--triangles", action="store_true", help="do not merge triangles into quads")
    parser.add_argument("--model", type=Path, help="default: the shipped weaver")

    parser = commands.add_parser("train-weaver", help="make examples from artists' meshes, and train the weaver")
    parser.set_defaults(run=_train)
    parser.add_argument("archives", type=Path, nargs="+", help="tar files of OBJ meshes")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the run's folder; run again to resume")
    parser.add_argument("--length", type=length, default=1.0, help="multiplies the recipe's examples and steps")
    parser.add_argument("--ablation", action="store_true", help="plot short runs with parts of the network left out")
