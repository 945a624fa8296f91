"""Lining roads with buildings. Each is made first, and then given the land that it really takes up."""

from collections.abc import Collection, Iterable, Sequence
from math import radians
from random import Random
from typing import NamedTuple

import numpy as np

from ..brief.facts import miss_notes
from ..errors import MansardError
from ..pipeline.results import Result
from .extent import front_doors, pose_of, whole_box
from .frontage import Detached, Frontage, Terrace, Yard, houses_of
from .making import Built, Maker, Work
from .plan import Lot, Plan
from .plane import Box
from .reading import StreetBrief
from .roads import STEP, Roads
from .roster import Order, Roster, seed_of, smaller
from .settings import USUAL, StreetSettings
from .siting import Siting, Spot, Stance

_FRONTAGE = 14.0  # metres that a building takes, more or less
_SMALLEST = Box(0j, 2 + 2.5j)
_SLIDE = 5.0  # metres that one may stand further along than its gap asks
_WAITING = 4  # made, and not yet placed
_ROUNDING = 0.1 + 0.1j  # since a road's points shift along it when its length changes
_TERRACES = {"none": 0.0, "some": 0.5, "all": 1.0}
_APART = 25.0  # metres between two landmarks, where there is room


class Scene(NamedTuple):
    """What is there already."""

    plan: Plan = Plan()
    kept: Collection[str] = ()  # lots that stay whatever happens; `obstacles` has their buildings as they now stand
    obstacles: Sequence[Box] = ()
    roads: Sequence[Roads] = ()


class Layout:
    def __init__(
        self, street: StreetBrief, roads: Roads, settings: StreetSettings, seed: int, maker: Maker, scene: Scene
    ) -> None:
        self.kind, self.settings, self.maker, self.scene = street.settlement, settings, maker, scene
        self.heart = roads.heart(scene.plan.heart)
        roads.widen(self.heart, self.kind.square)
        self.siting = Siting(roads, settings.sides, maker.ground, scene.roads)
        self.setback = settings.setback or self.kind.setback
        self.most = min(filter(None, (settings.most, street.most)), default=0)
        distances = np.sort(np.abs(self.siting.points - self.heart))
        self.reach = float(distances[: int(self.most * _FRONTAGE / STEP) or None][-1])
        look = self.kind.name, street.shared, [each.brief for each in street.named if not each.count], street.refused
        self._terms = seed, look, settings.density, self.setback, settings.terraces, repr(maker.options)
        self.filling = seed_of(self._terms, settings.sides, self.most, float(roads.radii.min()), bool(maker.ground))
        same = [lot for lot in scene.plan.lots if lot.terms == self._terms_of(lot.box)]
        self.roster = Roster(street, seed, scene.plan.drawn if same else 0)
        self.lots, self.built, self.missing, self.notes = list[Lot](), list[Built](), list[str](), list[str]()
        self._displaced: list[Order] = []  # these come back first, so that the same houses follow a road that moves
        self._waiting: list[Frontage] = []
        self._is_counted, self._gaps = bool(street.most), 1.0

    def _terms_of(self, box: Box) -> int:
        return seed_of(self._terms, np.nan_to_num(self.siting.heights(box)).round(1).tolist())

    def _room(self) -> float:
        return self.most - sum(lot.count for lot in self.lots) if self.most else np.inf

    def _remoteness(self, station: int) -> float:
        return min(abs(self.siting.points[station] - self.heart) / max(self.reach, 60), 1)

    def _add(self, lot: Lot, station: int | None) -> None:
        self.lots.append(lot)
        if lot.order.brief:
            self.roster.note(lot.order)
        if station is not None and lot.key not in self.scene.kept:
            self.siting.take(lot.box)
            self.siting.is_open[self.siting.around(station, lot.box.half.real)] = False

    def _keeps(self, lot: Lot) -> bool:
        """Adds a lot of the earlier plan, if nothing about it has changed."""
        siting, station = self.siting, self.siting.station_at(lot.anchor, lot.outward)
        if station is None or lot.terms != self._terms_of(lot.box) or lot.count > self._room():
            return False
        if is_clear := siting.is_clear(lot.box.grown(-_ROUNDING)):
            self._add(lot, station)
        return is_clear

    def _frontage(self, order: Order) -> Work[Frontage | None]:
        kind, density = self.kind, self.settings.density
        yard = Yard(max(self.setback + kind.stagger - kind.pavement, 1.4), kind.yard / max(density, 1) + 0.5)
        if order.role == "terrace":
            houses = houses_of(order, self.roster)[: int(min(self._room(), 99))]
            return Terrace(order, houses, yard, self.maker) if houses else None
        result = yield from self.maker.free_standing(order.words, order.brief, order.seed)
        return Detached(order, result, yard, self.maker)

    def _stance(self, frontage: Frontage, remoteness: float) -> Stance:
        kind, rng, is_loose = self.kind, Random(frontage.order.seed), isinstance(frontage, Detached)
        gap = rng.uniform(*kind.gaps) * (1 + (kind.thinning - 1) * remoteness)
        # Below 1, density is about the share of the usual buildings that stand.
        gap = gap / self.settings.density**2 + _FRONTAGE * max(1 / self.settings.density - 1, 0) * rng.uniform(0.4, 1.4)
        setback = self.setback + is_loose * kind.stagger * rng.random() ** 2
        skew = is_loose * radians(kind.skew) * rng.uniform(-1, 1)
        return Stance(frontage.walls, frontage.box, setback, gap * self._gaps, skew)

    def _record(self, order: Order, spot: Spot, box: Box, results: list[Result]) -> None:
        anchor, outward = (complex(each[spot.station]) for each in (self.siting.points, self.siting.outward))
        road, doors = self.siting.roads.points, [door for each in results for door in front_doors(each.building)]
        paths = tuple((door, complex(road[np.abs(road - door + 3j * spot.turn).argmin()])) for door in doors)
        key = f"{seed_of(order.seed, terms := self._terms_of(box), str(np.round(spot.offset, 2))):x}"
        while any(lot.key == key for lot in self.scene.plan.lots):
            key += "+"
        self._add(Lot(key, terms, order, len(results), box, anchor, outward, paths), spot.station)
        for result in results:
            summary = [result.verdict]
            if order.role == "named":
                summary = result.summary()
                self.notes += [f"{order.words}: {note}" for note in miss_notes(result.not_built)]
            self.built.append(Built(key, result.building, result.report.sound, summary))

    def _places(self, frontage: Frontage, stations: Iterable[int], remoteness: float, tries: int = 2) -> Work[bool]:
        """At the first of the stations where it fits, even with the steps and plinths that the ground gives it."""
        stance, stations = self._stance(frontage, remoteness), list(stations)
        for _ in range(tries):
            if not (spot := next(self.siting.spots(stations, stance), None)):
                return False
            try:
                results = yield from frontage.standing(spot)
            except MansardError:  # the ground there cannot be built on
                stations = stations[stations.index(spot.station) + int(2 * _SLIDE / STEP) :]
                continue
            corners = [whole_box(each.building).moved(*pose_of(each.building)).corners for each in results]
            box = Box.around(np.array(corners), spot.turn)
            if self.siting.is_clear(box):
                self._record(frontage.order, spot, box, results)
                return True
            own = np.append(box.moved(-spot.offset / spot.turn, 1 / spot.turn).corners, stance.box.corners)
            stance = stance._replace(box=Box.around(own).grown(0.2 + 0.2j))
        return False

    def _place_special(self, order: Order) -> Work[None]:
        costs = self.siting.costs(order.place, self.heart, self.reach)
        for lot in self.lots if order.place else ():
            if order.place != "heart" or lot.order.type == order.type:
                costs = costs + (1 - np.abs(self.siting.points - lot.anchor) / _APART).clip(min=0)
        # Every other one, which is close enough and twice as quick.
        stations = np.argsort(costs, kind="stable")
        stations = stations[self.siting.is_open[stations] & (stations % 2 == 0)].tolist()
        for take in filter(None, (order, smaller(order))) if self._room() > 0 else ():
            frontage = yield from self._frontage(take)
            if frontage and (yield from self._places(frontage, stations, 0, tries=5)):
                self.lots[-1] = self.lots[-1]._replace(order=order)
                return
        if order.role == "named":
            self.missing.append(order.words)

    def _candidates(self, remoteness: float) -> Iterable[Order | None]:
        choice = self.settings.terraces
        terraces = self.kind.terraces if choice == USUAL else _TERRACES[choice]
        terraces *= 1 if terraces == 1 else 1 - 0.5 * remoteness
        if self._displaced:
            yield self._displaced.pop(0)
        elif len(self._waiting) < _WAITING or terraces:
            # A terrace takes the frontage of several houses.
            order = self.roster.filler(remoteness, terraces / (terraces + 1.5 * (1 - terraces)))
            yield order if order and (order.role == "terrace" or len(self._waiting) < _WAITING) else None
        if terraces < 1 and not any(each.order.brief.get("size") == "small" for each in self._waiting):
            yield self.roster.filler(remoteness, 0, small=True)

    def _fits_near(self, frontage: Frontage | None, station: int) -> Work[bool]:
        remoteness = self._remoteness(station)
        while frontage:
            near = self.siting.around(station, frontage.box.half.real + self._stance(frontage, remoteness).gap + _SLIDE)
            if (yield from self._places(frontage, near[self.siting.is_open[near]].tolist(), remoteness)):
                return True
            frontage = frontage.smaller()
        return False

    def _fill_at(self, station: int) -> Work[bool]:
        for frontage in self._waiting:
            if (yield from self._fits_near(frontage, station)):
                self._waiting.remove(frontage)
                return True
        for order in filter(None, self._candidates(self._remoteness(station))):
            if new := (yield from self._frontage(order)):
                if (yield from self._fits_near(new, station)):
                    return True
                self._waiting += [new] * isinstance(new, Detached)
        return False

    def _fill(self) -> Work[None]:
        """From the heart outward."""
        siting, count = self.siting, self.siting.is_open.sum()
        probe = Stance(_SMALLEST, _SMALLEST, self.setback)
        for station in np.argsort(np.abs(siting.points - self.heart), kind="stable").tolist():
            while siting.is_open[station] and self._room() > 0:
                if not siting.spot(station, probe):
                    siting.is_open[station] = False
                elif not (yield from self._fill_at(station)):
                    siting.is_open[siting.around(station, 2)] = False
                done = max(1 - siting.is_open.sum() / count, 1 - self._room() / self.most if self.most else 0)
                self.maker.share = max(self.maker.share, done)
                yield self.maker.share

    def _close_what_was_tried(self, freed: list[Lot]) -> None:
        """Along a road that has not moved, a gap stays a gap."""
        siting, plan = self.siting, self.scene.plan
        if plan.filling == self.filling:
            cells = np.add.outer(np.round(np.concatenate(plan.roads)), [0, 1, -1, 1j, -1j])
            tried = np.isin(np.round(siting.points), cells)
            for lot in freed:
                tried &= lot.box.distances(siting.points + siting.outward * abs(lot.box.centre - lot.anchor)) > _SLIDE
            siting.is_open &= ~tried

    def steps(self) -> Work[None]:
        siting, scene = self.siting, self.scene
        for box in scene.obstacles:
            siting.take(box)
        for lot in (each for each in scene.plan.lots if each.key in scene.kept):
            stands = any(abs(box.centre - lot.box.centre) < abs(lot.box.half) / 2 for box in scene.obstacles)
            is_fronted = siting.station_at(lot.anchor, lot.outward) is not None
            self._add(lot if stands and is_fronted else lot._replace(paths=()), None)
        former = [lot for lot in scene.plan.lots if lot.key not in scene.kept]
        frontage = min(len(siting.points) * STEP, self.most * _FRONTAGE or np.inf)
        orders = self.roster.special(frontage * min(self.settings.density, 1))
        standing = {lot.order.seed for lot in self.lots}
        standing |= {lot.order.seed for lot in former if lot.order in orders and self._keeps(lot)}
        for order in (each for each in orders if each.seed not in standing):
            yield from self._place_special(order)
        for lot in sorted(former, key=lambda each: abs(each.anchor - self.heart)):
            is_filler = lot.order.role in ("filler", "terrace")
            if is_filler and not self._keeps(lot) and lot.terms == self._terms_of(lot.box):
                self._displaced.append(lot.order)
        keys = {lot.key for lot in self.lots}
        self._close_what_was_tried([lot for lot in former if lot.key not in keys])
        yield from self._fill()
        if self._is_counted and self._room() > 0 and self.built:
            # The gaps that were left for the look of it give way to the number that was asked for.
            self._gaps, self._waiting, siting.is_open[:] = 0.0, [], True
            yield from self._fill()
