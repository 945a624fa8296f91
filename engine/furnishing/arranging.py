"""Furnishing one room: each group takes the place that it likes best, of those where it fits and bars no way."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..catalogue.furniture import RUG, Furniture
from .boxes import boxes, encloses, hits, joined
from .grouping import Group, Member
from .groups import group_of
from .lanes import along_lanes
from .likings import LIKINGS, hiding
from .places import Placed, Places, Stand, at_windows, in_rows, places_for
from .plans import Plan
from .sets import SETS, is_powered
from .steps import USUAL, Recipe, Step
from .survey import HEADROOM, TALL, UNDER_JOISTS
from .walking import Floor

_SAG = 0.01  # of a ceiling that is stretched with its roof
_CHANDELIERS_ROOM = 16  # square metres
_TRIES = 10  # places that fit, of which one has to leave the ways open
_ELSEWHERE, _NOWHERE = 0.5, np.zeros(0, complex)


class Taste(NamedTuple):
    """With a room's plan and recipe, all that decides its furniture."""

    seed: tuple[int, ...]
    set: str = "modern"
    density: float = 1.0
    most: int = 10_000  # items
    whim: float = 0.25  # how much chance adds to its liking for a wall


class Arrangement:
    def __init__(self, plan: Plan, taste: Taste) -> None:
        self._plan, self._taste, self._rng = plan, taste, np.random.default_rng(taste.seed)
        self._most, self._solids = taste.most, plan.solids
        self._clear = joined([plan.clear, plan.daylight])
        self._floor = Floor(*plan.bounds, plan.solids, plan.ways)
        self._stands: list[Stand] = []
        self.placed: list[Placed] = []

    @property
    def _is_full(self) -> bool:
        return len(self.placed) >= self._most

    def _heights(self, entry: Furniture) -> tuple[float, float]:
        if entry.mount == "ceiling":
            return self._plan.height - _SAG - entry.size[2], self._plan.height - _SAG
        return entry.level, self._plan.height if entry.flue else entry.level + entry.size[2]

    def _suits(self, entry: Furniture) -> bool:
        low, high = self._heights(entry)
        if entry.mount == "ceiling":
            return low >= HEADROOM and (entry.size[0] < 0.9 or self._plan.area >= _CHANDELIERS_ROOM)
        if entry.flue:
            # A pipe that no wall bears would end in mid-air.
            return entry.mount == "wall" or bool(len(self._plan.ceiling))
        return high <= self._plan.height - UNDER_JOISTS and (is_powered(self._taste.set) or not entry.powered)

    def _boxes(self, member: Member, at: Any, way: Any) -> np.ndarray:
        (depth, width, _), (low, high) = member.entry.size, self._heights(member.entry)
        # What stands on the floor may stand on a rug.
        low = low or RUG * (high > RUG)
        return boxes(at + way * member.at, way * member.way, depth / 2, width / 2, low, high)

    def _fits(self, member: Member, at: Any, way: Any, taken: np.ndarray) -> np.ndarray:
        fits = ~hits(self._boxes(member, at, way), taken)
        if member.entry.mount == "wall" and not member.entry.flue and fits.any():
            depth, width, _ = member.entry.size
            for side in (-0.5, 0.5):
                fixings = at + way * (member.at + complex(-depth / 2 - 0.012, side * width))
                fits &= hits(boxes(fixings, way, 0.01, 0.01, 0, 1), self._plan.bearing)
        return fits

    def _before(self, group: Group, at: Any, way: Any) -> np.ndarray:
        reach, front = group.members[0].reach, group.front
        if group.place != "wall":
            return boxes(at, way, reach.real + front, reach.imag + front, 0.1, 1.0)
        return boxes(at + way * (reach.real + front / 2), way, front / 2, 0.8 * reach.imag, 0.1, 1.0)

    def _fitting(self, group: Group, places: Places, order: np.ndarray) -> np.ndarray:
        taken = joined([self._solids, self._clear])
        for member in group.members:
            if member.needed and len(order):
                order = order[self._fits(member, places.at[order], places.way[order], taken)]
        if group.front and len(order):
            order = order[~hits(self._before(group, places.at[order], places.way[order]), self._solids)]
        return order

    def _put(self, members: list[Member], at: complex, way: complex, used: bool = False) -> bool:
        if not encloses(self._plan.outline, np.array([at + way * each.at for each in members])).all():
            return False
        own = joined([self._boxes(member, at, way) for member in members])
        is_in_the_way = any(each.entry.mount == "floor" or not each.entry.minor for each in members)
        if is_in_the_way and not self._floor.take(own, used):
            return False
        self._solids = np.concatenate([self._solids, own])
        for member in members:
            low, high = self._heights(member.entry)
            scale = (1, 1, round((high - low) / member.entry.size[2], 3))
            self.placed.append(Placed(member.entry.name, at + way * member.at, way * member.way, low, scale))
        return True

    def _stand(self, group: Group, at: complex, way: complex) -> bool:
        used = group.place in ("wall", "middle") and group.first.mount == "floor" and not group.first.minor
        before = len(self.placed)
        taken, others = joined([self._solids, self._clear]), [each for each in group.members if not each.needed]
        if not self._put([each for each in group.members if each.needed], at, way, used):
            return False
        # Members are declared clear of one another.
        for member in others:
            is_spare = self._is_full or (member.entry.minor and self._taste.density < USUAL)
            is_wanted = member.entry.flue or not is_spare
            if is_wanted and self._suits(member.entry) and self._fits(member, at, way, taken)[0]:
                self._put([member], at, way)
        if group.front:
            self._clear = np.concatenate([self._clear, self._before(group, at, way)])
        self._stands.append(Stand(group, at, way, self.placed[before:]))
        return True

    def _best(self, group: Group, shunning: np.ndarray) -> Iterator[tuple[complex, complex]]:
        plan, stands, first, rng = self._plan, self._stands, group.first, self._rng
        places = places_for(plan, group, stands)
        order = np.arange(len(places.at))
        if len(shunning):
            order = order[(abs(places.at[:, None] - shunning) > _ELSEWHERE).all(axis=1)]
        if not len(order := self._fitting(group, places, order)):
            return
        places, score = Places(*(each[order] for each in places)), 0.03 * rng.random(len(order))
        score += sum(LIKINGS[name](plan, group, places, stands) for name in group.likes)
        if group.place == "wall":
            # One whim for each wall, so that it keeps to that wall's best place.
            score += self._taste.whim * np.sin(np.angle(places.way) * rng.integers(1, 3) + rng.uniform(0, 2 * np.pi))
        if first.mount == "floor" and first.size[2] > TALL and not first.minor:
            score -= hiding(plan, places, stands)
        for _ in range(_TRIES):
            if score[best := score.argmax()] == -np.inf:
                return
            yield complex(places.at[best]), complex(places.way[best])
            score[(abs(places.at - places.at[best]) < 0.25) & (places.way == places.way[best])] = -np.inf

    def _rows(self, group: Group, count: int) -> int:
        focus = self._stands[0] if self._stands else None
        lattices = in_rows(self._plan, group, focus, max(1, self._taste.density**-0.5))
        fitting = [self._fitting(group, each, each.off_centre.round(3).argsort(kind="stable")) for each in lattices]
        places, order = max(zip(lattices, fitting, strict=True), key=lambda pair: len(pair[1]))
        done = 0
        for at, way in zip(places.at[order].tolist(), places.way[order].tolist(), strict=True):
            if done < count and not self._is_full:
                done += self._stand(group, at, way)
        return done

    def _stretch(self, group: Group, count: int) -> int:
        """At each window, or in each cell of a lane, that is still bare."""
        done = 0
        for item, box in (at_windows if group.place == "window" else along_lanes)(self._plan, group.first):
            if done < count and not self._is_full and not hits(box, joined([self._solids, self._plan.clear]))[0]:
                self._solids, done = np.concatenate([self._solids, box]), done + 1
                self.placed.append(item)
        return done

    def add(self, group: Group, count: int = 1, shunning: np.ndarray = _NOWHERE) -> int:
        """Returns how many found a place, away from the points that it is `shunning`."""
        if not all(self._suits(each.entry) for each in group.members if each.needed):
            return 0
        if "chimney" in group.likes and not len(self._plan.chimneys):
            return 0
        if group.place in ("rows", "window", "lane"):
            return self._rows(group, count) if group.place == "rows" else self._stretch(group, count)
        for done in range(count):
            if self._is_full or not any(self._stand(group, *place) for place in self._best(group, shunning)):
                return done
        return count

    def _take(self, step: Step, standing: Counter[str]) -> None:
        count = min(max(round(self._plan.area / step.per * self._taste.density), step.least), step.most)
        groups = list(map(group_of, step.groups))
        for group in groups:
            standing[group.first.name] -= (kept := min(count, standing[group.first.name]))
            count -= kept
        # What came with an earlier group counts too, such as a sofa's rug.
        alike = {each.first.name for each in groups if each.place != "rows" and not each.first.light}
        count -= sum(each.name in alike for each in self.placed)
        for group in groups:
            done = self.add(group, count) if count > 0 else 0
            # Rows that found room need nothing in their place.
            count -= count if done and group.place == "rows" else done

    def follow(self, recipe: Recipe, lamps: Step, standing: Counter[str]) -> list[Placed]:
        """What is `standing` already is not placed again. The last item that the budget allows is a lamp."""
        self._most -= 1
        for step in recipe:
            if (
                self._taste.density >= step.density
                and self._taste.set in (step.sets or SETS)
                and self._plan.area >= step.area
            ):
                self._take(step, standing)
        self._most = max(self._most, len(self.placed)) + 1
        self._take(lamps, standing)
        return self.placed
