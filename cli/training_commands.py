"""`dataset` and `train`, which need the training side."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..engine.errors import MansardError
from ..engine.model import NETWORKS
from .arguments import count


@contextmanager
def _training_side() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MansardError(
            f"This command needs the training side ({error.name} is missing). "
            'In the source folder, run `pip install ".[training]"`, then use the `mansard` command'
        ) from error


def _dataset(options: Namespace) -> int:
    with _training_side():
        from ..training.dataset import build_dataset

    build_dataset(
        options.output,
        options.buildings,
        options.massings,
        options.seed,
        options.osm,
        options.test_regions,
        options.workers,
    )
    return 0


def _train(options: Namespace) -> int:
    if not 0 < options.length <= 1000:
        raise MansardError("--length must be above 0 and at most 1000")
    with _training_side():
        from ..training.recipe import train

        model = train(
            options.dataset, options.output, options.networks, options.length, options.samples, options.words_from
        )
    print(
        f"Wrote {model}, with losses.png and samples.png"
        if model
        else "The model is written once the other networks are trained too"
    )
    return 0


def add_to(commands: Any) -> None:
    parser = commands.add_parser("dataset", help="make a training set from the grammar and from OpenStreetMap")
    parser.set_defaults(run=_dataset)
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder; run again to carry on")
    parser.add_argument("--buildings", type=count, default=12_000, help="whole buildings (default: %(default)s)")
    parser.add_argument(
        "--massings", type=count, default=250_000, help="further examples of blocks alone (default: %(default)s)"
    )
    parser.add_argument("--osm", type=Path, help="building outlines: .geojson or .geojsonl, gzipped or not")
    parser.add_argument(
        "--test-regions", nargs="+", default=[], metavar="REGION", help="regions of that file to leave out for testing"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=count, default=os.cpu_count())

    parser = commands.add_parser("train", help="train a model on a data set")
    parser.set_defaults(run=_train)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="the run's folder; run again to resume")
    parser.add_argument(
        "--networks", nargs="+", choices=list(NETWORKS), default=list(NETWORKS), help="train only these"
    )
    parser.add_argument("--length", type=float, default=1.0, help="multiplies the recipe's steps")
    parser.add_argument("--samples", type=count, default=24, help="buildings on the contact sheet")
    parser.add_argument(
        "--words-from", type=Path, metavar="MODEL", help="take this model's word vectors, and download nothing"
    )
