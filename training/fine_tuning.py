"""Teaching a compact model the style of a few buildings."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from ..engine.brief.measuring import measure
from ..engine.brief.traits import TRAITS
from ..engine.building.file import Building
from ..engine.building_types import TYPES
from ..engine.editing.context import EditContext
from ..engine.editing.refill import Editor
from ..engine.errors import MansardError
from ..engine.massing import Block
from ..engine.massing.blocks import MIRRORS, unmirrored
from ..engine.networks.model import NETWORKS, Model, save_model
from ..engine.pipeline.loading import compact_model
from ..engine.rooms.assigning import give_purposes
from ..engine.slots.occupancy import states_of
from ..engine.slots.order import SlotOrder
from ..engine.soundness import check
from .dataset import Record
from .folders import examples_in
from .loop import Schedule, fit, is_leader, network_of, read_checkpoint
from .report import write_report
from .tasks import massing_task, piece_task

_STEPS = {"massing": 600, "pieces": 350}
_RATES = {"massing": 1e-3, "pieces": 1e-3}


def _as_sampled(blocks: Iterable[Block]) -> tuple[Block, ...]:
    """Without their names, and with mirror images folded into the first of each, as the massing network gives them."""
    left, folded = [block._replace(name="") for block in unmirrored(blocks)], []
    while left:
        mirrored = (left[0]._replace(mirror=mirror) for mirror in MIRRORS)
        folded.append(max((b for b in mirrored if set(b.copies()) <= set(left)), key=lambda b: len(b.copies())))
        left = [block for block in left if block not in folded[-1].copies()]
    return tuple(folded)


def _records(building: Building, model: Model) -> list[Record]:
    """A new building's rooms have purposes, so one whose rooms have none is shown with some too."""
    if (report := check(building.pieces, building.grid)).faults:
        raise MansardError(f"it is not sound: {report.faults[0].message}. Complete it first")
    context = EditContext(building)
    editor = Editor(context, model)
    massing = editor.finished_massing()
    order, blocks = SlotOrder(massing), _as_sampled(massing.blocks)
    # With no caption, the model itself says what type such blocks are likeliest to be.
    building_type = editor.wishes.get("type") or editor.planner.read(blocks).settled["type"]
    traits = measure(order, states_of(order, context.pieces), building.grid, building_type)
    traits |= {"style": building.kit} if building.kit and building.kit in TRAITS["style"] else {}
    bare = Building(context.pieces, massing=massing, grid=building.grid, brief={"type": TYPES[building_type].main_type})
    planned = [] if massing.cells.room_kinds else [replace(bare, massing=give_purposes(bare).massing)]
    return [Record(traits, blocks, each, []) for each in (bare, *planned)]


def fine_tune(
    folder: Path, run: Path, start: Path | None, networks: list[str], length: float, accumulation: int, samples: int
) -> Path | None:
    """The draft is dropped, since it guesses the old style."""
    model = compact_model(start)
    taught = list(examples_in(folder, lambda building: _records(building, model)))
    print(f"Fine-tuning on {len(taught)} buildings")
    # A generation always has a style, so a building that has none stands for each of its type's.
    records = [
        replace(record, traits={"style": style} | record.traits)
        for record in chain(*taught)
        for style in dict.fromkeys(TYPES[record.traits["type"]].styles)
    ]
    # With so few, none is held out, and the plot's two curves are of the same buildings.
    tasks = {
        "massing": lambda: massing_task(records, batch_tokens=576, held_out=False),
        "pieces": lambda: piece_task(records, held_out=False),
    }
    states: dict[str, Any] = {}
    for name in (name for name in tasks if name in networks):
        network = getattr(model, name)
        steps = max(1, round(_STEPS[name] * length))
        schedule = Schedule(network.architecture, steps, _RATES[name], accumulation, f"{len(records)} buildings")
        fit(NETWORKS[name], schedule, tasks[name], run / f"{name}.pt", network.weights)
        states[name] = read_checkpoint(run / f"{name}.pt", schedule)
    if not states:
        raise MansardError("Fine-tuning trains the massing and pieces networks only")
    if not is_leader():
        return None
    tuned: dict[str, Any] = {name: network_of(NETWORKS[name], state) for name, state in states.items()}
    tuned |= {"draft": None, "taught_facades": True} if "pieces" in tuned else {}
    save_model(replace(model, **tuned), run / "model.npz")
    write_report(run, states, sorted({record.traits["type"] for record in records}), samples)
    return run / "model.npz"
