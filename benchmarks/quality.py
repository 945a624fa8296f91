"""Soundness, obedience and variety of unpicked samples. `types` prints the table of docs/figures.md.

python benchmarks/quality.py [SECTION...] [--model PATH] [--dataset FOLDER...]
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from mansard.engine.brief.sizes import footprint
from mansard.engine.brief.traits import TRAITS, describe
from mansard.engine.building_types import MAIN_TYPES
from mansard.engine.errors import MansardError
from mansard.engine.massing import Block, Cells
from mansard.engine.networks.model import save_model
from mansard.engine.networks.pieces import PieceNetwork
from mansard.engine.pipeline.generation import generate
from mansard.engine.pipeline.loading import compact_model
from mansard.engine.pipeline.results import Result
from mansard.engine.slots.occupancy import states_of
from mansard.engine.slots.order import SlotOrder
from mansard.training.dataset import read_records, read_test_outlines
from mansard.training.osm import shape_key

OFFICIAL_PROMPTS = (
    "apartment, multi-story, pitched roof, minimal windows",
    "mansion, multi-story, flat roof, lots of windows",
    "courtyard, single-story, pitched roof, few windows",
    "castle, single-story, flat roof, simple design",
)
MEASURABLE = ("storeys", "roof", "windows", "courtyard", "balconies", "columns", "towers")
SOUNDNESS = ("Samples", "Sound before repair", "Sound as delivered", "Needed no redraw", "Median pieces")


def share(flags: Iterable[object]) -> str:
    return f"{np.mean([bool(flag) for flag in flags]):.1%}"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def soundness(results: Sequence[Result]) -> tuple[object, ...]:
    return (
        len(results),
        share(result.report.sound and not result.repairs for result in results),
        share(result.report.sound for result in results),
        share(not result.redraws for result in results),
        round(np.median([len(result.building.pieces) for result in results])),
    )


def official(options: argparse.Namespace) -> None:
    header("Prompt", *SOUNDNESS, "Obeys all of it")
    for prompt in OFFICIAL_PROMPTS:
        results = [generate(prompt, seed, model=options.model) for seed in range(options.samples // 5)]
        row(prompt, *soundness(results), share(not result.missed for result in results))


def massing_key(blocks: Sequence[Block]) -> bytes:
    cells = Cells.of(blocks)
    return shape_key(cells.corners.sum(axis=-1) + cells.porch)


def types(options: argparse.Namespace) -> None:
    """Every type word. Massings count as distinct within their type."""
    records = (read_records(folder, kind) for folder in options.dataset for kind in ("buildings", "massings"))
    trained = set(map(massing_key, {record.blocks for record in chain(*records)}))
    header("Prompt", *SOUNDNESS, "Square metres", "Distinct massings", "Also in the training data")

    def areas_of(results: Sequence[Result]) -> np.ndarray:
        return np.percentile([footprint(each.building.massing, each.building.grid) for each in results], [0, 50, 100])

    def report(name: str, results: Sequence[Result]) -> None:
        keys = [(result.building.prompt, massing_key(result.building.massing.blocks)) for result in results]
        row(
            name,
            *soundness(results),
            "{1:.0f} ({0:.0f} to {2:.0f})".format(*areas_of(results)),
            f"{len(set(keys)) / len(keys):.1%}",
            share(key in trained for _, key in keys),
        )

    large: list[Result] = []
    small: list[Result] = []
    for word in MAIN_TYPES:
        results = [generate(word, seed, model=options.model, furniture=0) for seed in range(options.samples // 10)]
        report(word, results)
        (large if areas_of(results)[1] > 200 else small).extend(results)
    everything = large + small
    for name, results in (("Types over 200 m²", large), ("The others", small), ("All", everything)):
        report(name, results)
    chosen = []
    for result in everything:
        assert result.building.massing
        order = SlotOrder(result.building.massing)
        pieces = result.building.pieces.moved(-np.array(result.building.massing.origin))
        chosen.append(len(order.pieces(states_of(order, pieces), order.open)[0]))
    total = sum(len(result.building.pieces) for result in everything)
    print(f"\nPieces chosen by the piece network, not fixed by the massing: {sum(chosen) / total:.1%}")


def footprints(options: argparse.Namespace) -> None:
    outlines = read_test_outlines(options.dataset[0])[: options.samples]
    results = [
        generate(f"{o.type}, real footprint", n, model=options.model, blocks=o.blocks) for n, o in enumerate(outlines)
    ]
    header("Outlines", *SOUNDNESS)
    row("From the regions left out", *soundness(results))


def _templated_prompt(rng: Random) -> tuple[str, dict[str, str]]:
    """A type, and three measurable wishes drawn with no regard to it."""
    wishes = {"type": rng.choice(TRAITS["type"])}
    for name in rng.sample(MEASURABLE, 3):
        wishes[name] = rng.choice(TRAITS[name][: 20 if wishes["type"] == "skyscraper" else 8])
    impossible = (wishes.get("storeys"), wishes.get("balconies")) == ("1", "yes")
    impossible |= (wishes["type"], wishes.get("courtyard")) == ("courtyard", "no")
    return _templated_prompt(rng) if impossible else (", ".join(describe(wishes)), wishes)


def obedience(options: argparse.Namespace) -> None:
    """From the words to the built geometry, so a misread prompt counts as disobeyed."""
    rng = Random(0)
    wordings = json.loads(Path(__file__).with_name("free_wordings.json").read_bytes())
    sets = {
        "Plain phrases": [_templated_prompt(rng) for _ in range(options.samples)],
        "Free wordings": [(entry["prompt"], entry["traits"]) for entry in wordings * 2][: options.samples + 20],
    }
    header("Prompts", "Samples", *MEASURABLE)
    for name, cases in sets.items():
        obeyed = defaultdict(list)
        for seed, (prompt, wishes) in enumerate(cases):
            try:
                built = generate(prompt, seed, model=options.model).traits
            except MansardError:
                built = {}
            for trait, value in wishes.items():
                obeyed[trait].append(built.get(trait) == value)
        row(name, len(cases), *(f"{share(obeyed[trait])} of {len(obeyed[trait])}" for trait in MEASURABLE))


def masks_alone(options: argparse.Namespace) -> None:
    """The piece network's head zeroed, so that it picks evenly among the legal states."""
    model = compact_model(options.model)
    weights = {**model.pieces.weights, "output": model.pieces.weights["output"] * 0}
    header("Piece network", *SOUNDNESS, "Windows as asked")
    with TemporaryDirectory() as folder:
        blind = Path(folder, "blind.npz")
        save_model(replace(model, pieces=PieceNetwork(model.pieces.architecture, weights, model.pieces.backend)), blind)
        results = [generate(OFFICIAL_PROMPTS[seed % 3], seed, model=blind) for seed in range(options.samples // 5)]
    row("Even odds among legal states", *soundness(results), share("windows" not in r.missed for r in results))


SECTIONS: dict[str, Callable[[argparse.Namespace], None]] = {
    section.__name__: section for section in (official, types, footprints, obedience, masks_alone)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=list(SECTIONS), help=", ".join(SECTIONS))
    parser.add_argument(
        "--dataset", type=Path, nargs="+", default=[Path("runs/data")], help="for `types` and `footprints`"
    )
    parser.add_argument("--model", type=Path)
    parser.add_argument("--samples", type=int, default=500)
    arguments = parser.parse_args()
    for section in arguments.sections:
        SECTIONS[section](arguments)
