"""`caption`, `eval` and `experiments`, which need the training side."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..engine.output_guard import adopt, guarded, require_free
from .arguments import count
from .output import require_blender
from .training_commands import training_side


@contextmanager
def _results_in(folder: Path, *names: str) -> Iterator[None]:
    """Refuses before the work, not after it. Only all of the names together mark an earlier run."""
    paths = [folder / name for name in names]
    with guarded(folder=folder):
        adopt(paths if all(map(Path.exists, paths)) else [])
        require_free(*paths)
        yield


def _caption(options: Namespace) -> int:
    labeller: Any = None
    with training_side():
        from ..training.captions import agreement, write_captions

        if options.source == "local":
            from ..training.captions.local import LocalModel

            labeller = LocalModel(options.model)
        elif options.source == "service":
            from ..training.captions.service import Service

            labeller = Service(options.model, options.url)
    rows, kept, skipped = write_captions(options.folder, options.output, labeller)
    others = f", {kept} of your own kept" * bool(kept) + f", {skipped} skipped" * bool(skipped)
    print(f"{options.output}: {len(rows)} captions{others}")
    for name, (share, by_chance) in agreement(rows).items() if labeller and rows else ():
        print(f"  {name}: {share:.0%} agree with geometry; always giving its commonest answer, {by_chance:.0%} would")
    return 2 * bool(skipped)


def _eval(options: Namespace) -> int:
    with training_side():
        from ..training.scores import evaluate
        from ..training.scores.report import LABELS, number

    features = options.features, options.weights
    with _results_in(options.output, "scores.json", "report.html"):
        results = evaluate(
            options.folder,
            options.output,
            options.reference,
            features,
            options.clip,
            options.training,
            options.resamples,
        )
    for name, score in results["scores"].items():
        low, high = map(number, score["interval"])
        basis = f"{score['samples']} samples, {score.get('network', 'geometry')}"
        print(f"{LABELS[name][0]}: {number(score['value'])} ({low} to {high}; {basis})")
    print(f"Wrote {options.output / 'report.html'} and scores.json")
    return 0


def _experiments(options: Namespace) -> int:
    require_blender("Rendering the samples")
    with training_side():
        from ..training.experiments import run_experiments

    settings = {name: getattr(options, name) for name in ("samples", "minutes", "weights", "text_encoder")}
    with _results_in(options.output, "results.json", "tables.md"):
        print(run_experiments(options.dataset, options.output, options.workers, **settings), end="")
    return 0


def add_to(commands: Any) -> None:
    parser = commands.add_parser("caption", help="give each building the paper's four phrases")
    parser.set_defaults(run=_caption)
    parser.add_argument("folder", type=Path, help="from `render`; for geometry, a folder of building files will do")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder; run again to carry on")
    parser.add_argument("--source", choices=("geometry", "local", "service"), default="geometry")
    parser.add_argument("--model", metavar="NAME", help="default: HuggingFaceTB/SmolVLM-256M-Instruct, or gpt-4o")
    parser.add_argument("--url", help="an OpenAI-compatible service's base URL; its key is read from OPENAI_API_KEY")

    parser = commands.add_parser("eval", help="score rendered buildings, as JSON and as a page")
    parser.set_defaults(run=_eval)
    parser.add_argument("folder", type=Path, help="from `render`")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder for scores.json and report.html")
    parser.add_argument(
        "--reference", type=Path, metavar="FOLDER", help="renders to compare with, for FID and the like"
    )
    parser.add_argument("--features", choices=("inception", "dinov2"), default="inception")
    parser.add_argument("--weights", metavar="NAME", help="other weights for DINOv2: a Hugging Face name or a folder")
    parser.add_argument(
        "--clip", nargs="?", const="openai/clip-vit-base-patch32", metavar="NAME", help="add CLIP scores"
    )
    parser.add_argument(
        "--training", type=Path, metavar="FOLDER", help="a data set or building files, to measure nearness to"
    )
    parser.add_argument("--resamples", type=count, default=100, help="for the intervals")

    parser = commands.add_parser("experiments", help="rerun the AssetFormer paper's tables")
    parser.set_defaults(run=_experiments)
    parser.add_argument("dataset", type=Path, help="from `dataset`, with --osm and --test-regions")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder; run again to carry on")
    parser.add_argument("--samples", type=count, default=500, help="in each row")
    parser.add_argument(
        "--minutes", type=float, default=12.0, help="about how long each of nine trainings takes a quick core"
    )
    parser.add_argument("--weights", default="facebook/dinov2-small", metavar="NAME", help="a DINOv2 network")
    parser.add_argument("--text-encoder", default="google/flan-t5-small", metavar="NAME")
    parser.add_argument("--workers", type=count, help="default: one for each core")
