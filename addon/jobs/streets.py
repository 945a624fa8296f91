"""Building a street or a district in a scene, and bringing it up to date, a small step at a time."""

from collections.abc import Callable, Generator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.building.file import Building
from ...engine.errors import MansardError
from ...engine.steps import finish, relay, showing
from ...engine.streets.district import district_steps
from ...engine.streets.plan import Street
from ...engine.streets.roads import Roads, as_lines
from ...engine.streets.roster import seed_of
from ...engine.streets.settings import StreetSettings
from ...engine.streets.street import street_steps
from ...primitives_library.own_kits.mapping import OwnKit
from ..kits.looks import AnyKit, kit_for
from ..scene.building import SUMMARY_KEY
from ..scene.curves import controls_of, is_line, lines_of
from ..scene.ground import ground_of
from ..scene.new_data import with_ids
from ..scene.piece_objects import MIRROR
from ..scene.placement import Placement
from ..scene.road_objects import lay_road
from ..scene.streets import SOURCE_KEY, finding_edited, note_lot, note_plan, remove_buildings, street_of, surveying
from .generation import all_or_nothing, note_verdict

# On a street's collection: a digest of what it was last built from.
STATE_KEY = "mansard_street_state"

_MOST_OBJECTS = 1500  # beyond which a street is packed
_MADE = 0.4  # the share of the whole job


@dataclass(frozen=True)
class Wishes:
    prompt: str
    seed: int = 0
    settings: StreetSettings = field(default_factory=StreetSettings)
    map_file: str = ""  # of a district
    furnished: bool = False


def state_of(source: Any, wishes: Wishes, ground: Any) -> int:
    """A digest, which changes when the street is out of date."""
    lines = controls_of(source) if is_line(source) else []
    poses = [np.round(each.matrix_world, 4).tolist() for each in (source, ground) if each]
    return seed_of(lines, poses, asdict(wishes))


def _making(
    source: Any, wishes: Wishes, ground: Any, options: dict[str, Any]
) -> Generator[float, None, tuple[Street, list[int]]]:
    """With the ids of the buildings that it replaces."""
    scene: Any = bpy.context.scene
    unit, street = scene.unit_settings.scale_length, street_of(source, scene)
    options = options | {"settings": wishes.settings, "ground": ground_of(ground) if ground else None}
    options |= {"furniture": 1.0} if wishes.furnished else {}
    if wishes.map_file:
        location, angle = source.matrix_world.translation * unit, source.matrix_world.to_euler().z
        options |= {"offset": complex(location.x, location.y), "turn": complex(np.exp(1j * angle))}
        steps, shape, near = district_steps, Path(bpy.path.abspath(wishes.map_file)), np.zeros(0)
    else:
        steps, shape = street_steps, lines_of(source, unit)  # type: ignore[assignment]
        if not shape:
            raise MansardError(f"{source.name} has no line yet. Draw one in Edit Mode")
        near = Roads(as_lines(shape), 0).points[::8]
    street_id, edited = street and street.session_uid, set[int]()
    del scene, street, source, ground  # they would not survive an undo
    while True:
        survey = yield from showing(0.0, surveying(street_id, near, edited))
        making = steps(wishes.prompt, shape, wishes.seed, scene=survey.scene, **options)
        made = yield from relay(making, lambda share: _MADE * share)
        staying = {lot.key for lot in made.plan.lots}
        going = [root_id for root_id, lot in survey.others.items() if lot not in staying]
        if not (found := (yield from showing(_MADE, finding_edited(going)))):
            notes = [f"kept {survey.edited} that you edited or locked"] * bool(survey.edited)
            return replace(made, notes=made.notes + notes), going
        edited |= found


def _placing(
    made: Street, street_id: int, placements: list[Placement], kit_of: Callable[[Building], AnyKit], packed: bool
) -> Generator[float, None, None]:
    for done, (lot, building, sound, summary) in enumerate(made.built):
        yield (share := _MADE + (1 - _MADE) * done / len(made.built))
        scene: Any = bpy.context.scene
        kit, (street,) = kit_of(building), with_ids(bpy.data.collections, [street_id])
        building = replace(building, kit=str(kit.file) if isinstance(kit, OwnKit) else kit.name)
        placement = Placement(scene, building.prompt or "", within=street, after=placements[-1] if placements else None)
        placements.append(placement)
        placement.scale_to(building.grid)
        root = placement.root
        root.location = MIRROR * building.location * root.scale.x
        root.rotation_euler.z = -np.radians(building.yaw) + 0.0
        del scene, street, root
        yield from showing(share, placement.complete(building, kit, packed))
        note_verdict(placement.root, summary, sound)
        note_lot(placement.root, lot)


def building_street(
    source: Any,
    wishes: Wishes,
    ground: Any = None,
    kit_of: Callable[[Building], AnyKit] = kit_for,
    packed: bool = False,
    **options: Any,
) -> Generator[float, None, tuple[Any, Street]]:
    """Returns the street's collection too. Nothing that stood is changed before the last step."""
    scene: Any = bpy.context.scene
    bpy.context.view_layer.update()  # type: ignore[union-attr]
    state, source_id, known = state_of(source, wishes, ground), source.session_uid, street_of(source, scene)
    street_id, making = known and known.session_uid, _making(source, wishes, ground, options)
    del scene, source, ground, known
    made, going = yield from making
    if not made.plan.lots and not street_id:
        raise MansardError("; ".join(["There is no room for any building", *made.summary()[1:]]))
    # An update may bring only a few of the street's buildings.
    standing = sum(lot.count for lot in made.plan.lots) / max(len(made.built), 1)
    packed |= standing * sum(len(each.pieces) + len(each.dressing) for each in made.buildings) > _MOST_OBJECTS

    is_new = not street_id
    with all_or_nothing() as placements:
        if is_new:
            street = bpy.data.collections.new(" ".join(wishes.prompt.split())[:32])
            bpy.context.scene.collection.children.link(street)  # type: ignore[union-attr]
            street_id = street.session_uid
            del street
        try:
            yield from _placing(made, street_id, placements, kit_of, packed)
            (source,), (street,) = with_ids(bpy.data.objects, [source_id]), with_ids(bpy.data.collections, [street_id])
        except BaseException:
            bpy.data.batch_remove([each for each in bpy.data.collections if is_new and each.session_uid == street_id])
            raise
    remove_buildings(going)
    if not lay_road(made.surface, street, bpy.context.scene.unit_settings.scale_length):  # type: ignore[union-attr]
        made = replace(made, notes=[*made.notes, "kept the road, which you edited; delete it to get a new one"])
    note_plan(street, made.plan)
    street[SOURCE_KEY], street[STATE_KEY], street[SUMMARY_KEY] = source, state, "\n".join(made.summary())
    return street, made


def street_in_scene(
    source: Any, prompt: str, seed: int = 0, *, map_file: Path | str = "", ground: Any = None, **options: Any
) -> Street:
    """Builds along a curve, or a map's buildings about any object; called again, it updates them.

    `ground` is an object, and `options` are `settings` and those of `generate`.
    """
    if not map_file and not is_line(source):
        raise MansardError("A street needs a curve, or a mesh of edges with no faces")
    wishes = Wishes(
        prompt, seed, options.pop("settings", StreetSettings()), str(map_file), bool(options.pop("furniture", 0))
    )
    street, made = finish(building_street(source, wishes, ground, **options))
    if hasattr(street, "mansard_street"):  # the add-on is enabled
        street.mansard_street.take(wishes, ground)
    return made
