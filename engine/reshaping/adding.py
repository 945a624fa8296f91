"""A new block on a wall, in keeping with the one that it joins."""

from dataclasses import dataclass

import numpy as np

from ..brief.ground import around, ground_of, placed, size_in_cells
from ..catalogue import CELL, DIRECTIONS
from ..errors import MansardError
from ..massing import MAX_STOREYS, Block
from ..massing.blocks import CLOSED_KINDS, ENTRANCES, SIDES, named
from ..massing.roofs import form_of
from ..procedural.roofs import LESSER_FORMS, roof_named
from .changes import Change, SetForm, whole_number
from .draft import Carry, Draft, pushed, reach_of, turn_of

ADDED_KINDS = ("wing", "tower", "porch")
_LEAN_TO, _TOWER_EXTRA, _PLAIN_PITCH = 14, 10, 38


@dataclass(frozen=True)
class AddBlock(Change):
    """With no `side`, a porch goes on the front, and anything else where there is most room."""

    kind: str = "wing"
    side: str | None = None
    on: str | None = None  # a block; by default, the main one
    storeys: int | None = None
    shape: str | None = None
    near: tuple[float, ...] | None = None  # a point on the wall, in file units

    def _box(self, draft: Draft, host: Block, turn: int, start: int, width: int) -> Block:
        """Its cells outside the host. `start` is along the wall."""
        depth = {"wing": 2 + (width > 2), "tower": 1 + (self.near is not None), "porch": 1}[self.kind]
        out = sorted(np.array([reach_of(host, turn), reach_of(host, turn) + depth]) * (1 if turn < 2 else -1))
        spans = [int(out[0]), int(out[1]), start, start + width]
        x0, x1, y0, y1 = spans[2:] + spans[:2] if turn % 2 else spans
        return placed(Block("", "", 1, 0, 0, 0, 0, "flat"), (x0, x1, y0, y1))

    def _sites(self, draft: Draft, host: Block, turn: int) -> list[tuple[float, int, Block]]:
        """Each with its cost and its turn."""
        low, high = (host.x0, host.x1) if turn % 2 else (host.y0, host.y1)
        length, axis = high - low, 1 - turn % 2
        width = min(length, 3 if self.kind != "tower" and length >= 5 and (length % 2 or length > 7) else 2)
        width = 2 if self.kind == "tower" else width
        taken = ground_of(*(each for each in draft.blocks.values() if each.kind not in ("arch", "dormer")))
        doors = [way for way in draft.ways if way.kind in ENTRANCES and way.turn == turn]
        if self.near is not None:
            aim = (self.near[axis] - draft.standing.origin[axis]) / CELL + 0.5
        elif self.kind == "porch" and doors:
            door = (doors[0].x, doors[0].y)[axis] + 0.5
            aim = door + 0.01 * np.sign((low + high) / 2 - door)
        else:
            aim = high if self.kind == "tower" else (low + high) / 2
        sites = []
        for start in range(low - (self.kind == "tower"), high - width + 1 + (self.kind == "tower")):
            ground = ground_of(box := self._box(draft, host, turn, start, width))
            if free := len(ground - taken):
                blocked = (1 - free / len(ground)) * (2 if self.near else 20)
                before_a_door = any(
                    (way.x + DIRECTIONS[turn, 0], way.y + DIRECTIONS[turn, 1]) in ground for way in doors
                )
                # A wing beside another would only widen that.
                blocked += 4 * bool(self.near is None and around(ground) & (taken - ground_of(host)))
                unwanted = 3 * (before_a_door and self.kind != "porch" and self.near is None)
                sites.append((abs(start + width / 2 - aim) + blocked + unwanted, turn, box))
        return sites

    def _formed(self, box: Block, host: Block, turn: int) -> Block:
        form, pitch = form_of(host.roof), host.pitch
        said = "gabled" if form.said == "mansard" else LESSER_FORMS.get(form.said, form.said)
        said = "swept" if form.curve == "swept" else said
        pitch = pitch if said == form.said or not form.pitch else _PLAIN_PITCH
        if self.kind == "porch" and (self.storeys or 1) < host.storeys:
            roof = "flat" if host.roof == "flat" else f"shed_{SIDES[turn]}"
            return box._replace(kind="porch", storeys=self.storeys or 1, roof=roof, pitch=_LEAN_TO * (roof != "flat"))
        if self.kind == "tower":
            box = pushed(box, turn + 2, 2 - size_in_cells(box)[turn % 2])
            rise = 1 + (host.roof != "flat") * min(min(size_in_cells(host)) // 2, 2)
            roof, pitch = ("flat", 0) if host.roof == "flat" else ("swept" if said == "swept" else "hipped", pitch)
            pitch = min(max(pitch, _PLAIN_PITCH) + _TOWER_EXTRA, 65) if pitch else 0
            return box._replace(kind="tower", storeys=self.storeys or host.storeys + rise, roof=roof, pitch=pitch)
        storeys = self.storeys or (1 if host.kind == "hall" or self.kind == "porch" else min(host.storeys, 3))
        kind = "porch" if self.kind == "porch" else "body"
        roof = roof_named(said, "xy"[turn % 2], host.roof.startswith("low_"))
        # At the host's own eaves, its roof runs in until the two meet.
        if storeys == host.storeys and roof != "flat" and host.kind != "hall" and host.shape == "square":
            box = pushed(
                box, turn + 2, min(size_in_cells(host)[turn % 2] // 2, (size_in_cells(box)[1 - turn % 2] + 1) // 2)
            )
        return box._replace(kind=kind, storeys=storeys, roof=roof, pitch=pitch * (roof != "flat"))

    def make(self, draft: Draft) -> None:
        if self.kind not in ADDED_KINDS:
            raise MansardError(f"A new block is one of {', '.join(ADDED_KINDS)}, not {self.kind!r:.40}")
        if self.storeys is not None and whole_number(self.storeys, MAX_STOREYS, "storeys") < 1:
            raise MansardError("A block has at least one storey")
        host = draft.find(self.on) if self.on else draft.main
        host = draft.main if host.kind in ("arch", "dormer") else host
        side = self.side or ("front" if self.kind == "porch" else None)
        turns = [turn_of(side)] if side else [0, 2, 3, 1]
        # Where the wall is hidden, the block goes on what hides it.
        for other in (host, *(each for each in draft.blocks.values() if each.kind in (*CLOSED_KINDS, "porch"))):
            if sites := [site for turn in turns for site in self._sites(draft, other, turn)]:
                break
        else:
            raise MansardError(f"The {draft.label(host)} has no free wall there")
        _, turn, box = min(sites, key=lambda site: site[0])
        block = named([*draft.blocks.values(), self._formed(box, other, turn)])[-1]
        draft.blocks[block.name] = block
        draft.new.append(block.name)
        # The wall that it covers, with any door, becomes its own outer wall.
        dx, dy = (DIRECTIONS[turn] * size_in_cells(box)[turn % 2]).tolist()
        draft.carries.append(Carry(pushed(box, turn + 2, 1)._replace(storeys=block.storeys), (dx, dy, 0)))
        if self.shape:
            SetForm(block.name, self.shape).make(draft)
