"""`dataset`, `train` and `convert`, which need the training side."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..engine.building.file import building_files
from ..engine.building.ordering import ORDERS
from ..engine.errors import MansardError
from ..engine.files import read_text, write_text
from ..engine.networks.model import NETWORKS
from ..engine.output_guard import adopt, digest_of_all, guarded, require_free
from ..engine.paper.network import PRESETS
from .arguments import count, length

_FIRST_NETWORKS = (*NETWORKS, "decoder", "scout")  # a checkpoint of one marks a folder as a run's


@contextmanager
def training_side() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MansardError(
            f"This command needs the training side ({error.name} is missing). "
            'In the source folder, run `pip install ".[training]"`, then use the `mansard` command'
        ) from error


@contextmanager
def training_run(folder: Path, sources: Iterable[Path], *results: str) -> Iterator[None]:
    """A run's checkpoints stand for the `sources` that they learned from, and would go stale with any others."""
    stamp, present = folder / ".sources", list(filter(Path.is_file, sources))
    fingerprint = digest_of_all(present)
    checkpoints, paths = list(folder.glob("*.pt")), [folder / name for name in results]
    if present and checkpoints and stamp.exists() and read_text(stamp) != fingerprint:
        raise MansardError(f"{folder} was trained on other data, or from another model; choose another folder")
    with guarded(folder=folder):
        adopt([*checkpoints, *paths] if any(each.stem in _FIRST_NETWORKS for each in checkpoints) else [])
        require_free(*paths)
        if present:  # a run that has made its examples can do without them
            write_text(stamp, fingerprint)
        yield


def _learned_from(options: Namespace) -> list[Path]:
    from ..training.dataset import is_data_set
    from ..training.folders import caption_file

    start = [options.start] if options.start else []
    if is_data_set(options.dataset):
        return [options.dataset / "dataset.json", *start]
    files = building_files(options.dataset).values()
    return [*files, *map(caption_file, files), *start]


def _dataset(options: Namespace) -> int:
    with training_side():
        from ..training.dataset import build_dataset

    counts = options.buildings, options.massings
    with guarded(folder=options.output):
        build_dataset(options.output, *counts, options.seed, options.osm, options.test_regions, options.workers)
    return 0


def _convert(options: Namespace) -> int:
    with training_side():
        from ..training.convert import convert

    listed = read_text(options.prompts).splitlines() if options.prompts else []
    model = convert(options.checkpoint, options.output, options.text_encoder, [*listed, *options.prompt])
    print(f"Wrote {options.output}, with {len(model.known)} prompts encoded by {model.text_encoder}")
    return 0


def _trained(options: Namespace) -> Path | None:
    from ..training.dataset import is_data_set

    common = {"length": options.length, "accumulation": options.accumulate, "samples": options.samples}
    if options.batch > 1 and (options.layout == "paper" or not is_data_set(options.dataset)):
        raise MansardError("--batch is for the compact layout on a data set; the paper's layout has --rows")
    if options.layout == "paper":
        if options.start:
            raise MansardError("--from fine-tunes a compact model; the paper's layout trains from scratch")
        from ..training.paper import train_paper

        return train_paper(
            options.dataset,
            options.output,
            options.preset,
            options.order,
            options.text_encoder,
            rows=options.rows,
            **common,
        )
    if is_data_set(options.dataset):
        from ..training.recipe import train

        return train(
            options.dataset,
            options.output,
            options.networks,
            start=options.start,
            batch=options.batch,
            **common,
        )
    from ..training.fine_tuning import fine_tune

    return fine_tune(options.dataset, options.output, options.start, options.networks, **common)


def _train(options: Namespace) -> int:
    with training_side():
        from ..training.loop import is_leader

        with training_run(options.output, _learned_from(options), "model.npz", "losses.png", "samples.png"):
            model = _trained(options)
    if not is_leader():
        return 0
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
    parser.add_argument("--workers", type=count, help="default: one for each core")

    parser = commands.add_parser("train", help="train a model on a data set, or fine-tune one on a folder of buildings")
    parser.set_defaults(run=_train)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="the run's folder; run again to resume")
    parser.add_argument(
        "--networks", nargs="+", choices=[*NETWORKS, "draft"], default=[*NETWORKS, "draft"], help="train only these"
    )
    parser.add_argument("--length", type=length, default=1.0, help="multiplies the recipe's steps")
    parser.add_argument("--samples", type=count, default=24, help="buildings on the contact sheet")
    parser.add_argument(
        "--from",
        dest="start",
        type=Path,
        metavar="MODEL",
        help="start from this model's weights (default for a folder of building files: the shipped model)",
    )
    parser.add_argument(
        "--accumulate", type=count, default=1, help="batches in a step, shared among torchrun's processes"
    )
    parser.add_argument(
        "--batch", type=count, default=1, help="multiplies the recipe's batches, which suit a CPU; try 16 on a GPU"
    )
    parser.add_argument("--layout", choices=("compact", "paper"), default="compact")
    paper = parser.add_argument_group("the paper's layout")
    paper.add_argument("--preset", choices=list(PRESETS), default="small", help="B and S are the paper's 312M and 87M")
    paper.add_argument("--order", choices=ORDERS, default=ORDERS[0], help="dfs is the paper's; sorted learns sooner")
    paper.add_argument("--rows", type=count, help="buildings of the mean length in a batch (default: the preset's)")
    paper.add_argument("--text-encoder", default="google/flan-t5-small", help="the paper's is google/flan-t5-xl")

    parser = commands.add_parser("convert", help="make a model of the official AssetFormer checkpoint")
    parser.set_defaults(run=_convert)
    parser.add_argument("checkpoint", help="a file, or a Hugging Face name such as ltzhu/AssetFormer")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--text-encoder", metavar="NAME", help="default: the FLAN-T5 of the checkpoint's text width")
    parser.add_argument("--prompt", action="append", default=[], help="a further prompt to encode ahead of time")
    parser.add_argument("--prompts", type=Path, metavar="FILE", help="more of them, one to a line")
