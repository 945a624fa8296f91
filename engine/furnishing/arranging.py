"""Furnishing one room: each group takes the place that it likes best, of those where it fits and bars no way."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..catalogue.furniture import RUG, Furniture
from .boxes import COS, HALF_HEIGHT, HALF_WIDTH, SIN, X, Y, Z, boxes, encloses, hits, joined
from .grouping import Group, Member
from .groups import group_of
from .likings import LIKINGS, hiding
from .places import Placed, Places, Stand, along_walls, in_rows, in_the_middle, on_the_axis, under_the_ceiling
from .plans import Plan
from .sets import SETS, is_powered
from .steps import USUAL, Recipe, Step
from .survey import HEADROOM, TALL
from .walking import Floor

_UNDER_JOISTS = 0.15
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

    def _heights(self, entry: Furniture) -> tuple[float, float]:
        if entry.mount == "ceiling":
            return self._plan.height - _SAG - entry.size[2], self._plan.height - _SAG
        return entry.level, self._plan.height if entry.flue else entry.level + entry.size[2]

    def _suits(self, entry: Furniture) -> bool:
        low, high = self._heights(entry)
        if entry.mount == "ceiling":
            return low >= HEADROOM and (entry.size[0] < 0.9 or self._plan.area >= _CHANDELIERS_ROOM)
        return (is_powered(self._taste.set) or not entry.powered) and (
            entry.flue or high <= self._plan.height - _UNDER_JOISTS
        )

    def _boxes(self, member: Member, at: np.ndarray, way: np.ndarray, margin: float = 0) -> np.ndarray:
        (depth, width, _), (low, high) = member.entry.size, self._heights(member.entry)
        # What stands on the floor may stand on a rug.
        low = low or RUG * (high > RUG)
        return boxes(at + way * member.at, way * member.way, depth / 2 + margin, width / 2 + margin, low, high)

    def _fits(self, member: Member, at: np.ndarray, way: np.ndarray, taken: np.ndarray) -> np.ndarray:
        fits = ~hits(self._boxes(member, at, way), taken)
        if member.entry.mount == "wall" and not member.entry.flue and fits.any():
            depth, width, _ = member.entry.size
            for side in (-0.5, 0.5):
                fixings = at + way * (member.at + complex(-depth / 2 - 0.012, side * width))
                fits &= hits(boxes(fixings, way, 0.01, 0.01, 0, 1), self._plan.bearing)
        return fits

    def _before(self, group: Group, at: np.ndarray, way: np.ndarray) -> np.ndarray:
        first = group.members[0]
        if group.place != "wall":
            return boxes(at, way, first.reach.real + group.front, first.reach.imag + group.front, 0.1, 1.0)
        return boxes(
            at + way * (first.reach.real + group.front / 2), way, group.front / 2, 0.8 * first.reach.imag, 0.1, 1.0
        )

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
        own = joined([self._boxes(member, at, way) for member in members])  # type: ignore[arg-type]
        if any(each.entry.mount == "floor" or not each.entry.minor for each in members) and not self._floor.take(
            own, used
        ):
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
        one = np.array([at]), np.array([way])
        # Members are declared clear of one another, and a flue stands on its fire.
        for member in others:
            is_wanted = member.entry.flue or (
                len(self.placed) < self._most and (self._taste.density >= USUAL or not member.entry.minor)
            )
            if is_wanted and self._suits(member.entry) and self._fits(member, *one, taken)[0]:
                self._put([member], at, way)
        if group.front:
            self._clear = np.concatenate([self._clear, self._before(group, *one)])
        self._stands.append(Stand(group, at, way, self.placed[before:]))
        return True

    def _best(self, group: Group, shunning: np.ndarray) -> Iterator[tuple[complex, complex]]:
        plan, stands = self._plan, self._stands
        if group.place == "wall":
            places = along_walls(plan, group, stands)
            places = on_the_axis(plan, group, places) if "far" in group.likes else places
        else:
            places = in_the_middle(plan, group) if group.place == "middle" else under_the_ceiling(plan)
        order = self._fitting(
            group, places, np.flatnonzero((abs(places.at[:, None] - shunning) > _ELSEWHERE).all(axis=1))
        )
        if not len(order):
            return
        places = Places(*(each[order] for each in places))
        score = sum(LIKINGS[name](plan, group, places, stands) for name in group.likes) + 0.03 * self._rng.random(
            len(order)
        )
        if group.place == "wall":
            # One whim for each wall, so that it keeps to that wall's best place.
            score += self._taste.whim * np.sin(
                2 * np.angle(places.way) * self._rng.choice((0.5, 1)) + self._rng.uniform(0, 7)
            )
        if group.first.mount == "floor" and group.first.size[2] > TALL and not group.first.minor:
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
            if done < count and len(self.placed) < self._most:
                done += self._stand(group, at, way)
        return done

    def _drape(self, group: Group, count: int) -> int:
        """At each window that is still bare, and stretched to it."""
        entry, done = group.first, 0
        for box in self._plan.drapes.tolist():
            at, way = complex(box[X], box[Y]), complex(box[COS], box[SIN])
            high = min(box[Z] + box[HALF_HEIGHT], self._plan.height - _UNDER_JOISTS)
            is_short = entry.size[2] < 1
            low, half = (
                high - entry.size[2] if is_short else box[Z] - box[HALF_HEIGHT],
                box[HALF_WIDTH] - 0.18 * is_short,
            )
            own = boxes(at, way, entry.size[0] / 2, half, low, high)
            if done < count and not hits(own, joined([self._solids, self._plan.clear]))[0]:
                self._solids, done = np.concatenate([self._solids, own]), done + 1
                scale = (1, round(2 * half / entry.size[1], 2), round((high - low) / entry.size[2], 2))
                self.placed.append(Placed(entry.name, at, way, low, scale))
        return done

    def add(self, group: Group, count: int = 1, shunning: np.ndarray = _NOWHERE) -> int:
        """Returns how many found a place, away from the points that it is `shunning`."""
        if not all(self._suits(each.entry) for each in group.members if each.needed):
            return 0
        if "chimney" in group.likes and not len(self._plan.chimneys):
            return 0
        if group.place in ("rows", "window"):
            return (self._rows if group.place == "rows" else self._drape)(
                group, min(count, self._most - len(self.placed))
            )
        for done in range(count):
            if len(self.placed) >= self._most or not any(
                self._stand(group, *place) for place in self._best(group, shunning)
            ):
                return done
        return count

    def _take(self, step: Step, standing: Counter[str]) -> None:
        count = min(max(round(self._plan.area / step.per * self._taste.density), step.least), step.most)
        for group in map(group_of, step.groups):
            kept = min(count, standing[group.first.name])
            standing[group.first.name] -= kept
            count -= kept
        # What came with an earlier group counts too, such as a sofa's rug.
        alike = {
            each.first.name for each in map(group_of, step.groups) if each.place != "rows" and not each.first.light
        }
        count -= sum(each.name in alike for each in self.placed)
        for group in map(group_of, step.groups):
            done = self.add(group, count) if count > 0 else 0
            # Rows that found room need nothing in their place.
            count -= count if done and group.place == "rows" else done

    def follow(self, recipe: Recipe, lamps: Step, standing: Counter[str]) -> list[Placed]:
        """What is `standing` already is not placed again. The last item that the budget allows is a lamp."""
        self._most -= 1
        for step in recipe:
            if self._taste.density >= step.density and self._taste.set in (step.sets or SETS):
                self._take(step, standing)
        self._most = max(self._most, len(self.placed)) + 1
        self._take(lamps, standing)
        return self.placed
