"""A building on a plot, or in the shape of a blockout."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..brief.document import Brief, value_at
from ..brief.reading import brief_for
from ..brief.traits import storeys_wished
from ..brief.wishes import wishes_of
from ..building.grid import OUTER_WALL, Grid
from ..building_types import TYPES
from ..errors import MansardError
from ..furnishing import furnishing
from ..furnishing.settings import checked_furniture, with_settings
from ..massing import MAX_STOREYS
from ..massing.roofs import FORMS
from ..networks.sampling import Sampler
from ..pipeline.limits import checked_density, checked_seed
from ..pipeline.loading import load_model
from ..pipeline.results import Progress, Result, Steps
from ..restyling.dressing import redressed
from ..steps import finish, showing
from .blockout import Blockout, measured
from .fitting import fitting_to_ground
from .ground import Ground
from .job import BlockoutJob
from .land import NEAR, Adjacent, with_site
from .meshes import anchored_envelope
from .plot import Neighbour, Plot, in_plan, plot_envelope, ring_of

_USUAL_STOREYS, _USUAL_CELL = 2, (3.0, 3.0)
_GLASS_WALL = 0.2  # metres, over its frame
# The overlap that is given up to do without a narrow cell. An artist meant each step in a wall; a map has noise.
_DRAWN, _MAPPED = 0.003, 0.04


def usual_grid(brief: Brief) -> Grid:
    """That of the brief's type."""
    kind = TYPES.get(wishes_of(brief).get("type", ""))
    materials = [stated] if (stated := value_at(brief, "walls.material")) else kind.walls if kind else ()
    wall = _GLASS_WALL if set(materials) == {"glass"} else OUTER_WALL
    return Grid.even(*((float(np.median(kind.bays)), kind.storey_heights[-1]) if kind else _USUAL_CELL), wall)


def _flat_storeys(brief: Brief, storeys: int | None) -> int:
    if storeys is not None and not 0 <= storeys <= MAX_STOREYS:
        raise MansardError(f"The storeys must be between 1 and {MAX_STOREYS}")
    return storeys or storeys_wished(wishes_of(brief)) or _USUAL_STOREYS


def _adjacent(neighbours: Sequence[Neighbour], anchor: complex, own: np.ndarray) -> list[Adjacent]:
    """Those whose boxes come near to that of some points."""

    def is_near(ring: np.ndarray) -> bool:
        axes = ((ring.real, own.real), (ring.imag, own.imag))
        return all(a.min() < b.max() + NEAR and b.min() < a.max() + NEAR for a, b in axes)

    rings = (Adjacent(ring_of(outline, anchor), float(height)) for outline, height in neighbours)
    return [each for each in rings if is_near(each.ring)]


def measure_mesh(
    vertices: Any,
    triangles: Any,
    edges: Any,
    brief: Brief,
    storeys: int | None = None,
    facing: float = 0.0,
    neighbours: Sequence[Neighbour] = (),
) -> Blockout:
    """In metres and Blender's frame. A flat shape rises by `storeys`. The yaw is the nearest to `facing` that fits."""
    envelope, anchor = anchored_envelope(vertices, triangles, edges)
    near = _adjacent(neighbours, complex(*anchor[:2]), envelope.points())
    storeys = None if envelope.shows_height else _flat_storeys(brief, storeys)
    return measured(envelope, anchor, usual_grid(brief), storeys, facing, near, _DRAWN)


def measure_plot(plot: Plot, brief: Brief, usual: Grid | None = None) -> Blockout:
    """Its cells are as near to the `usual` ones as its walls allow."""
    if plot.roof not in (None, "pitched", *FORMS):
        raise MansardError(f"There is no roof form called {plot.roof!r}")
    usual, storeys = usual or usual_grid(brief), _flat_storeys(brief, plot.storeys)
    own = ring_of(plot.outline)
    envelope = plot_envelope(plot, corner := complex(own[0]), storeys * usual.storeys[0])
    blockout = measured(
        envelope,
        np.array([corner.real, corner.imag, plot.base]),
        usual,
        plot.storeys if envelope.shows_height else storeys,
        0 if plot.front is None else float(np.degrees(np.angle(in_plan(plot.front) / 1j))),
        _adjacent(plot.neighbours, corner, own - corner),
        _MAPPED,
    )
    along = None if plot.ridge_along is None else in_plan(plot.ridge_along) / np.exp(1j * np.radians(blockout.yaw))
    return blockout.roofed(
        plot.roof, plot.ridge or 0, "" if along is None else "xy"[int(abs(along.imag) > abs(along.real))]
    )


def filling(
    blockout: Blockout,
    prompt: str,
    seed: int = 0,
    ground: Ground | None = None,
    *,
    brief: Brief | None = None,
    source: str = "model",
    sampler: Sampler | None = None,
    density: float = 1.0,
    furniture: float = 1.0,
    lights: bool = False,
    **model: Any,
) -> Steps[Result]:
    """It takes the options of `generate`. Bad ones are refused here, before the first step."""
    if source != "model":
        raise MansardError("Only the trained model can fill a blockout")
    settings = checked_seed(seed), load_model(**model).networks(), sampler or Sampler(), checked_density(density)
    job, furniture = BlockoutJob(blockout, prompt, brief_for(prompt, brief), *settings), checked_furniture(furniture)

    def steps() -> Steps[Result]:
        result = yield from job.by_model()
        building = replace(result.building, brief=job.asked, location=blockout.location, yaw=blockout.yaw)
        result = replace(result, building=with_site(building, blockout.site))
        if ground is not None:
            edit = yield from showing(Progress(fraction=1), fitting_to_ground(result.building, ground))
            result = replace(result, building=edit.building, report=edit.report)
        elif blockout.site:
            result = replace(result, building=redressed(result.building))
        furnished = furnishing(with_settings(result.building, furniture, lights or None), job.type)
        return replace(result, building=(yield from showing(Progress(fraction=1), furnished)))

    return steps()


def building_on(
    prompt: str,
    plot: Plot,
    seed: int = 0,
    *,
    brief: Brief | None = None,
    ground: Ground | None = None,
    usual: Grid | None = None,
    **options: Any,
) -> Steps[Result]:
    """A plot that cannot be built on is refused here, before the first step."""
    brief = brief_for(prompt, brief)
    return filling(measure_plot(plot, brief, usual), prompt, seed, ground, brief=brief, **options)


def build_on(prompt: str, plot: Plot, seed: int = 0, **options: Any) -> Result:
    """Run `building_on` to its end."""
    return finish(building_on(prompt, plot, seed, **options))


def fill_blockout(
    prompt: str,
    vertices: Any,
    triangles: Any = (),
    seed: int = 0,
    *,
    edges: Any = (),
    storeys: int | None = None,
    brief: Brief | None = None,
    ground: Ground | None = None,
    neighbours: Sequence[Neighbour] = (),
    **options: Any,
) -> Result:
    """A building of a mesh's shape, in its place. The mesh is in metres and Blender's frame."""
    brief = brief_for(prompt, brief)
    blockout = measure_mesh(vertices, triangles, edges, brief, storeys, neighbours=neighbours)
    return finish(filling(blockout, prompt, seed, ground, brief=brief, **options))
