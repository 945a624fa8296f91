"""Which of its kit's meshes one building takes."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from ....engine.brief.document import value_at
from ....engine.building.file import Building
from ....engine.own_kits.entries import Entry
from ....engine.own_kits.stock import Stock
from ....engine.own_kits.words import BROKEN, is_masonry, words_in
from ..inserts import misfit_in
from .parts import Part, measures_of, part_of

_AS_GOOD = 0.12
_ASKED_WEIGHT = 0.3


class Choices:
    """All follow from its seed and brief, so they hold through edits."""

    def __init__(self, kit: Stock, building: Building) -> None:
        self.kit, self._seed, brief = kit, building.seed or 0, building.brief or {}
        self._key = f"{self._seed} {brief.get('type')}"
        self.bay, self.storey, self.slab = kit.cell * kit.scale, kit.storey * kit.scale, building.grid.slab
        self.roof_family = kit.roof_family(brief, self._seed)
        self._asked = {word.removesuffix("s") for word in words_in(building.prompt or "")}

        walls = kit.having("wall")
        light, heavy = ([each for each in walls if is_masonry(each.family) == kind] for kind in (False, True))
        is_stated = value_at(brief, "walls.material") or value_at(brief, "walls.colour")
        has_base = light and heavy and building.look.get("stock", {}).get("base") and not is_stated
        self._upper = kit.family_for("walls", light if has_base else walls, brief, self._seed)
        self._ground = kit.family_for("walls", heavy, brief, self._seed) if has_base else self._upper

    def part(self, entry: Entry) -> Part:
        return part_of(entry, self.kit.scale)

    def wall_family(self, on_ground: bool) -> str | None:
        return self._ground if on_ground else self._upper

    def one(self, entries: Sequence[Entry]) -> Entry | None:
        """The same throughout the building."""
        if not entries:
            return None
        rng = Random(f"{self._key} {entries[0].piece_class}")
        return rng.choices(entries, [each.weight or _ASKED_WEIGHT for each in entries])[0]

    def by_chance(self, entries: Sequence[Entry], chance: float) -> Entry:
        """For a `chance` from 0 to 1, which belongs to a piece's place."""
        left = chance * sum(each.weight or _ASKED_WEIGHT for each in entries)
        for entry in entries:
            if (left := left - (entry.weight or _ASKED_WEIGHT)) < 0:
                break
        return entry

    def oddities(self, name: str, family: str | None = None) -> list[Entry]:
        """Those that the prompt asks for."""
        own = (each for each in self.kit.entries if each.oddity and each.piece_class == name and each.is_measured)
        asked = (each for each in own if each.oddity.removesuffix("s") in self._asked and not each.weight)
        return [each for each in asked if family in (None, each.family)]

    def broken_walls(self, on_ground: bool) -> list[Entry]:
        own = (each for each in self.kit.entries if each.oddity in BROKEN and each.piece_class == "wall")
        return [each for each in own if each.is_measured and each.family == self.wall_family(on_ground)]

    def of_walls(self, name: str, on_ground: bool) -> list[Entry]:
        """In that storey's family, or else in none, or else in any."""
        family = self.wall_family(on_ground)
        return self.kit.having(name, family=family) or self.kit.having(name, family="") or self.kit.having(name)

    def of_roofs(self, name: str) -> list[Entry]:
        return self.kit.having(name, family=self.roof_family)

    def like_the_walls(self, entries: Sequence[Entry], on_ground: bool) -> list[Entry]:
        """Stone with stone, and the rest with the rest."""
        return [each for each in entries if is_masonry(each.family) == is_masonry(self.wall_family(on_ground) or "")]

    def plain_wall(self, on_ground: bool = False) -> Entry:
        return min(
            self.of_walls("wall", on_ground), key=lambda each: (measures_of(each).plinth, measures_of(each).detail)
        )

    def blank_walls(self, on_ground: bool) -> list[Entry]:
        """Of a kit of blocks only one, since a band or a plinth has to run on."""
        entries = self.of_walls("wall", on_ground)
        if not measures_of(entries[0]).solid:
            return entries + self.oddities("wall", self.wall_family(on_ground))
        suited = [each for each in entries if bool(measures_of(each).plinth) == on_ground] or entries
        return [min(suited, key=lambda each: measures_of(each).detail)]

    @cached_property
    def inset(self) -> float:
        """From an outer wall's line to the middle of its thickness."""
        return max(-sum(measures_of(self.plain_wall()).faces) / 2 * self.kit.scale, 0)

    @cached_property
    def floor(self) -> Entry | None:
        return self.one(self.kit.having("floor"))

    def inserts(self, role: str, wall: Entry) -> list[Entry]:
        """Those that fit it best. A leaf of another shape is better than none."""
        fits = [(misfit_in(measures_of(each), measures_of(wall)), each) for each in self.kit.having(role)]
        most = 2 if role == "door_insert" else 1
        best = min((misfit for misfit, _ in fits if misfit is not None and misfit < most), default=None)
        return [each for misfit, each in fits if best is not None and misfit is not None and misfit <= best + _AS_GOOD]

    def door(self, on_ground: bool) -> Entry | None:
        """One that has a leaf of its own shape, if there is any."""

        def has_leaf(door: Entry) -> bool:
            own, leaves = measures_of(door), self.inserts("door_insert", door)
            return own.leaf >= 0 or any(measures_of(each).arched == own.arched for each in leaves)

        doors = self.of_walls("door", on_ground)
        return self.one(list(filter(has_leaf, doors)) or doors)

    def window(self, on_ground: bool, small: bool) -> Entry | None:
        """The usual one is from the wider half of those that are, or can be, glazed."""
        windows = self.of_walls("window_wall", on_ground)
        windows = [each for each in windows if measures_of(each).closed or self.inserts("window_insert", each)] * bool(
            self.kit.having("window_insert")
        ) or windows
        widths = [measures_of(each).gap[0] for each in windows]
        middle = (min(widths, default=0) + max(widths, default=0)) / 2
        chosen = [each for each, width in zip(windows, widths, strict=True) if (width < middle) == small]
        return self.one(chosen or windows)
