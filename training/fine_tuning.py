"""Teaching a compact model the style of a few buildings."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..engine.brief.traits import measure
from ..engine.building.file import Building
from ..engine.editing.refill import Editor
from ..engine.editing.site import Site
from ..engine.errors import MansardError
from ..engine.networks.model import NETWORKS, compact_model, save_model
from ..engine.slots.order import Walk
from ..engine.soundness import check
from .dataset import Record
from .folders import examples_in
from .loop import Schedule, fit, is_leader, network_of, read_checkpoint
from .report import write_report
from .tasks import massing_task, piece_task

_STEPS = {"massing": 600, "pieces": 350}
_RATES = {"massing": 1e-3, "pieces": 1e-3}


def _record(building: Building, model: Path | None) -> Record:
    if (report := check(building.pieces)).faults:
        raise MansardError(f"it is not sound: {report.faults[0].message}. Complete it first")
    site = Site(building)
    editor = Editor(site, model=model)
    massing = editor.finished_massing()
    walk = Walk(massing)
    # With no caption, the model itself says what type such blocks are likeliest to be.
    building_type = editor.wishes.get("type") or editor.planner.read(massing.blocks).settled["type"]
    return Record(measure(walk, walk.fillings_of(site.pieces), building_type), massing, site.pieces, [])


def fine_tune(
    folder: Path, run: Path, start: Path | None, networks: list[str], length: float, accumulation: int, samples: int
) -> Path | None:
    """The text network stays as it is. The draft is dropped, since it guesses the old style."""
    model = compact_model(start)
    records = list(examples_in(folder, lambda building: _record(building, start)))
    print(f"Fine-tuning on {len(records)} buildings")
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
    save_model(replace(model, draft=None if "pieces" in tuned else model.draft, **tuned), run / "model.npz")
    write_report(run, states, sorted({record.traits["type"] for record in records}), samples)
    return run / "model.npz"
