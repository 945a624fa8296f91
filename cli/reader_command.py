"""`train-reader`, which needs the training side."""

from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.files import replacing
from ..engine.output_guard import require_free
from .arguments import count
from .training_commands import training_side


def _train(options: Namespace) -> int:
    require_free(options.output)
    with training_side():
        from ..training.reader import reworder, train
    if options.notes:
        arrays: dict[str, Any] = reworder.train(options.notes, options.steps, options.rows)
    else:
        arrays = train.train(options.steps, options.seed, partial(print, flush=True))
    with replacing(options.output) as path, path.open("wb") as file:
        np.savez(file, **arrays)
    return 0


def add_to(commands: Any) -> None:
    parser = commands.add_parser("train-reader", help="train the reader of prompts, or the reworder of notes")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the .npz file to write")
    parser.add_argument("--steps", type=count, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--notes", type=Path, metavar="FOLDER", help="train the reworder of notes instead, with its checkpoint here"
    )
    parser.add_argument("--rows", type=count, default=48, help="with --notes, how many are in a step")
    parser.set_defaults(run=_train)
