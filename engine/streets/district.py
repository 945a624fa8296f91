"""From a prompt and a map to a district: a building on each outline."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..brief.document import Brief, tidied, value_at
from ..brief.facts import miss_notes
from ..brief.wishes import type_to_build
from ..building_types import TYPES
from ..errors import MansardError
from ..pipeline.limits import checked_seed
from ..site.ground import Ground
from ..site.plot import Neighbour, Part, Plot
from ..site.polygons import as_pairs
from ..steps import finish
from .guessing import Guess, eaves_of, front_of, guesses, long_axis
from .layout import Scene
from .making import Built, Maker, PlotJob, Work, kept_clear, usual_grid
from .maps import Footprint, Map, Nearby, read_map
from .plan import Lot, Plan, Street
from .plane import Box, stacked
from .reading import Named, StreetBrief, read_street
from .roads import Roads
from .roster import LIVED_IN, Order, label_of, seed_of, with_shared
from .settings import StreetSettings
from .settlements import STAND_INS, SUBURB
from .street import ignored_notes, paved
from .tags import METRES_PER_STOREY

_NEIGHBOURHOOD = 20.0  # metres: twice as far as dressing stands from a wall
_ROAD_WIDTH = 5.0
_SIGNED = ("trade",)  # the families whose mapped name goes on a sign
_SLIGHTEST_PITCH = 1.0  # metres


def _moved(footprint: Footprint, offset: complex, turn: complex) -> Footprint:
    parts = [_moved(part, offset, turn) for part in footprint.parts]
    return replace(footprint, rings=[ring * turn + offset for ring in footprint.rings], parts=parts)


class _District:
    def __init__(self, street: StreetBrief, footprints: list[Footprint], roads: Roads | None) -> None:
        self.street, self.nearby = street, Nearby(footprints)
        self.road_points: np.ndarray = roads.points[::4] if roads else np.zeros(0)
        self.stretches = roads.stretches() if roads else stacked([])
        self.guesses, self.missing = guesses(self.nearby), list[str]()
        self.named = self._named()
        self.briefs = {each: self._brief(each) for each in footprints}
        self.heights = {each: self._heights(each, self.briefs[each], self.guesses[each]) for each in footprints}

    def _named(self) -> dict[Footprint, Named]:
        """Each goes on an outline that the map gives its type, or else on a plain one of about its size."""
        chosen: dict[Footprint, Named] = {}
        middle = np.mean([each.rings[0].mean() for each in self.nearby.footprints])
        for wish in self.street.named:
            kind = TYPES[type_to_build(wish.brief)]
            own = [each for each, guess in self.guesses.items() if TYPES[guess.type].main_type == kind.main_type]
            plain = [each for each in self.guesses if TYPES[each.tags.type or "house"].family == "home"]
            plain.sort(key=lambda each: abs(np.log(each.area / kind.medium[0])) + abs(each.rings[0][0] - middle) / 100)
            free = [each for each in dict.fromkeys(own + plain) if each not in chosen][: wish.count or len(own) or 2]
            chosen |= dict.fromkeys(free, wish)
            self.missing += [f"no outline for {wish.words}"] * (len(free) < wish.count)
        return chosen

    def _brief(self, footprint: Footprint) -> Brief:
        """The map's word comes before the prompt's. With no style in the prompt, each type has its own."""
        street, name, tags = self.street, self.guesses[footprint].type, footprint.tags
        shared = {key: value for key, value in street.shared.items() if key != "style" or street.is_styled}
        name = STAND_INS.get(shared.get("style", ""), {}).get(name) or name if not tags.type else name
        own = self.named[footprint].brief if footprint in self.named else tidied({"type": name})
        brief = with_shared(own, shared, everything=TYPES[type_to_build(own)].family in LIVED_IN)
        for group, values in tags.look.items():
            brief[group] = brief.get(group, {}) | values | own.get(group, {})
        if tags.name and TYPES[type_to_build(own)].family in _SIGNED and footprint not in self.named:
            brief["parts"] = [*brief.get("parts", ()), {"kind": "sign", "text": tags.name[:100]}]
        return tidied(
            {key: value for key, value in brief.items() if key not in ("storeys", "width", "depth", "height")}
        )

    def _heights(self, footprint: Footprint, brief: Brief, guess: Guess) -> tuple[float, float | None, int | None]:
        """Its eaves, its ridge over them, and its storeys unless they are to follow from the eaves."""
        tags, form = footprint.tags, value_at(brief, "roof.form")
        wished = self.named[footprint].brief if footprint in self.named else self.street.shared
        usual = TYPES[type_to_build(brief)].storeys[0] if footprint in self.named else guess.storeys
        storeys = tags.storeys or int(wished.get("storeys", usual) if guess.type != "shed" else usual)
        is_pitched = form != "flat" and (bool(form) or guess.type == "house")
        eaves, ridge = eaves_of(footprint, storeys, usual_grid(brief).storeys[0], is_pitched)
        return eaves, ridge if is_pitched or not form else None, None if tags.height else storeys

    def plot(self, footprint: Footprint) -> Plot:
        neighbours, tags = self.nearby.within(footprint, _NEIGHBOURHOOD), footprint.tags
        (eaves, ridge, storeys), roof = self.heights[footprint], value_at(self.briefs[footprint], "roof.form")
        if tags.height and not roof and (ridge or 0) < _SLIGHTEST_PITCH:
            roof, ridge = "flat", None
        storey = eaves / storeys if storeys else METRES_PER_STOREY
        parts = [
            Part(
                as_pairs(each.rings[0]),
                eaves_of(each, each.tags.storeys, storey, each.tags.roof_form not in (None, "flat"))[0]
                if each.tags.storeys
                else eaves,
                each.tags.skipped_storeys * storey,
            )
            for each in footprint.parts
        ]
        ridge_along = None if tags.ridge_across is None else long_axis(footprint) * (1j if tags.ridge_across else 1)
        is_near = self.stretches.distances(footprint.rings[0][:, None]).min(axis=0) < _NEIGHBOURHOOD
        return Plot(
            as_pairs(footprint.rings[0]),
            holes=list(map(as_pairs, footprint.rings[1:])),
            eaves=eaves,
            storeys=None if parts else storeys,
            roof=roof,
            ridge=ridge,
            ridge_along=None if ridge_along is None else as_pairs(ridge_along),
            front=as_pairs(front_of(footprint, neighbours, self.road_points)),
            parts=parts,
            neighbours=[Neighbour(as_pairs(each.rings[0]), self.heights[each][0]) for each in neighbours]
            + [kept_clear(Box(*each)) for each in np.transpose(self.stretches)[is_near]],
        )


def _terms(plot: Plot, order: Order, maker: Maker) -> int:
    """A digest of all that a building follows from."""
    with np.printoptions(precision=2, threshold=10**6, suppress=True):
        heights = maker.ground.heights(plot.outline) if maker.ground else None
        return seed_of(repr((plot, heights, maker.options)), order)


def district_steps(
    prompt: str,
    outlines: Path | str | Map,
    seed: int = 0,
    *,
    settings: StreetSettings | None = None,
    ground: Ground | None = None,
    scene: Scene | None = None,
    offset: complex = 0j,
    turn: complex = 1 + 0j,
    processes: int = 1,
    **options: Any,
) -> Work[Street]:
    """Yields the share done. The map is turned about its middle, which goes to `offset`."""
    street, settings, scene, seed = (
        read_street(prompt),
        settings or StreetSettings(),
        scene or Scene(),
        checked_seed(seed),
    )
    mapped = outlines if isinstance(outlines, Map) else read_map(outlines, settings.most or street.most)
    footprints, roads = [_moved(each, offset, turn) for each in mapped.footprints], None
    with suppress(MansardError):  # it has none, or too many to pave
        roads = Roads([line * turn + offset for line in mapped.roads], settings.road_width or _ROAD_WIDTH)
    yield 0.0
    district = _District(street, footprints, roads)
    maker, former = Maker(ground, options), {lot.key: lot for lot in scene.plan.lots}
    lots, built = [lot for lot in scene.plan.lots if lot.key in scene.kept], list[Built]()
    taken, skipped, notes = {lot.order.words for lot in lots}, list(map(str, mapped.flaws)), list[str]()
    new, jobs = list[tuple[Lot, Footprint]](), list[PlotJob]()
    for done, (footprint, unmoved) in enumerate(zip(footprints, mapped.footprints, strict=True)):
        yield 0.0
        # It is known by its shape, since a feature's number changes when the file does.
        shape = f"{seed_of(np.abs(np.diff(unmoved.rings[0])).round(1).tolist(), footprint.name.partition('(')[2]):x}"
        brief, plot = district.briefs[footprint], district.plot(footprint)
        order = Order(shape, brief, seed_of(seed, shape, done * (shape in taken)))
        key = f"{_terms(plot, order, maker):x}"
        if shape in taken:
            taken.remove(shape)
            continue
        lots.append(lot := Lot(key, 0, order, box=Box.around(footprint.rings[0], long_axis(footprint))))
        if key not in former:
            new.append((lot, footprint))
            jobs.append((label_of(brief), brief, order.seed, plot))
    for (lot, footprint), result in zip(new, (yield from maker.on_plots(jobs, processes)), strict=True):
        if isinstance(result, str):
            skipped.append(f"{footprint.name}: {result}")
            lots.remove(lot)
            continue
        built.append(Built(lot.key, result.building, result.report.sound, [result.verdict, footprint.name]))
        if wish := district.named.get(footprint):
            notes += [f"{wish.words}: {note}" for note in miss_notes(result.not_built)]
    plan = Plan(lots)
    without_pavements = replace(street, settlement=replace(SUBURB, pavement=0))
    surface = paved(without_pavements, roads, settings, plan, ground) if roads else None
    missing = district.missing + [f"skipped {each}" for each in skipped]
    return Street(built, plan, surface, missing, [*dict.fromkeys(notes), *ignored_notes(street)])


def build_district(prompt: str, outlines: Path | str | Map, seed: int = 0, **options: Any) -> Street:
    """Run `district_steps` to its end."""
    return finish(district_steps(prompt, outlines, seed, **options))
