"""The changes that can be made to blocks. Sides are as seen from the street, and lengths are in cells unless said."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

from ..brief.ground import STEPS, around, edges_of, ground_of, size_in_cells
from ..building.grid import Grid
from ..errors import MansardError
from ..massing import MAX_STOREYS, REACH, ROOFS, Access, Block
from ..massing.blocks import CLOSED_KINDS, PROFILES, SHAPES, named
from ..massing.roofs import FORMS, form_of
from ..pipeline.conforming.draft import ridge_of, roofed, turned
from ..procedural.roofs import joined_roofs
from .draft import Carry, Draft, reach_of, turn_of

ROOF_FORMS = tuple(FORMS)
TURNED = "turned"  # for a roof: the one that it has, a quarter turn on
LEAST_PITCH, MOST_PITCH = 5, 80
_USUAL_PITCH = 38


class Change(ABC):
    @abstractmethod
    def make(self, draft: Draft) -> None:
        """Raises MansardError, with the reason, if it cannot be made."""


def whole_number(value: int, most: int, unit: str) -> int:
    if not isinstance(value, Integral):
        raise MansardError(f"A block changes by whole {unit}, not by {value!r:.40}")
    if abs(value) > most:
        raise MansardError(f"That is past the limit of {most} {unit}")
    return int(value)


def _bays(value: int) -> int:
    return whole_number(value, 2 * REACH, "bays")


def _one_of(what: str, value: str | None, values: Sequence[str]) -> None:
    if value is not None and value not in values:
        raise MansardError(f"A block's {what} is one of {', '.join(values)}, not {value!r:.40}")


@dataclass(frozen=True)
class MoveFace(Change):
    """Outward, or inward if `cells` is negative. A block that is round and as deep as it is wide stays so."""

    block: str
    side: str
    cells: int

    def make(self, draft: Draft) -> None:
        block, turn = draft.find(self.block), turn_of(self.side)
        draft.push(block, turn, _bays(self.cells), draft.children())
        width, depth = size_in_cells(block)
        if width == depth and (block.shape in ("round", "octagon") or form_of(block.roof).curve in ("dome", "onion")):
            # The larger share goes to the side that stands further out.
            sides = sorted(((turn + 1) % 4, (turn + 3) % 4), key=lambda t: reach_of(block, t) - reach_of(draft.main, t))
            for side, cells in zip(sides, (lesser := int(self.cells / 2), self.cells - lesser), strict=True):
                if cells:
                    draft.push(draft.find(block.name), side, cells, draft.children())


@dataclass(frozen=True)
class RaiseBlock(Change):
    """By some storeys, or down if they are negative."""

    block: str
    storeys: int = 1

    def make(self, draft: Draft) -> None:
        draft.lift(draft.find(self.block), whole_number(self.storeys, MAX_STOREYS, "storeys"), draft.children())


@dataclass(frozen=True)
class MoveBlock(Change):
    """With what hangs on it. The main block moves alone, since all the rest hangs on that."""

    block: str
    right: int = 0
    front: int = 0

    def make(self, draft: Draft) -> None:
        block, children = draft.find(self.block), draft.children()
        if block is draft.main:
            children[block.name] = [each for each in children[block.name] if ground_of(each) <= ground_of(block)]
        draft.move(block, _bays(self.right), _bays(self.front), children)


@dataclass(frozen=True)
class DeleteBlock(Change):
    """With what stands on it, and what hangs on it alone."""

    block: str

    def make(self, draft: Draft) -> None:
        block, children = draft.find(self.block), draft.children()
        del draft.blocks[block.name]
        for child in children[block.name]:
            own = ground_of(child)
            others = ground_of(*(each for each in draft.blocks.values() if each.kind in CLOSED_KINDS and each != child))
            is_main_part = child.kind in CLOSED_KINDS and block.name == draft.standing.blocks[0].name
            is_its_own = own <= ground_of(block) or not (own | around(own)) & others
            if child.name in draft.blocks and is_its_own and not is_main_part:
                DeleteBlock(child.name).make(draft)
        # Its outer walls, and their door, may close the gap that it leaves.
        for turn in range(4) if draft.blocks else ():
            if (depth := reach_of(block, turn) - reach_of(draft.main, turn)) > 0:
                dx, dy = STEPS[turn]
                draft.carries.append(Carry(block, (-dx * depth, -dy * depth, 0)))


@dataclass(frozen=True)
class SetForm(Change):
    """What is None stays. `roof` is a form, such as "gabled", or one with its direction, such as "gabled_x"."""

    block: str
    shape: str | None = None
    roof: str | None = None
    pitch: int | None = None  # degrees; the roofs that join this one take it too
    profile: str | None = None

    def _roofed(self, block: Block, form: str, usual: int) -> Block:
        if form == TURNED:
            if (roof := turned(block).roof) == block.roof:
                raise MansardError(f"A {form_of(roof).said} roof has no ridge to turn")
            return block._replace(roof=roof)
        if form in FORMS:
            new = roofed(block, form, ridge_of(block) * ("sawtooth" not in block.roof + form))
        else:
            new = block._replace(roof=form)
        if form_of(new.roof) == form_of(block.roof):
            return new
        # A form with a pitch of its own takes that, and a plain one that of the plain roof it had, or of the main one.
        plain = block.pitch if block.roof != "flat" and not form_of(block.roof).pitch else usual
        new = new._replace(pitch=0 if form == "flat" else form_of(new.roof).pitch or plain)
        is_square = len({*size_in_cells(new)}) == 1 and new.shape == "square" and self.shape is None
        return new._replace(shape="round") if is_square and form in ("conical", "dome") else new

    def make(self, draft: Draft) -> None:
        _one_of("shape", self.shape, SHAPES)
        _one_of("profile", self.profile, PROFILES)
        _one_of("roof", None if self.roof in ROOFS else self.roof, (*ROOF_FORMS, TURNED))
        block, main = draft.find(self.block), draft.main
        if block.kind == "arch":
            raise MansardError(f"The {draft.label(block)} is an opening, and has no shape or roof of its own")
        usual = main.pitch if main.roof != "flat" and not form_of(main.roof).pitch else _USUAL_PITCH
        form = self.roof or ("hipped" if self.pitch and block.roof == "flat" else None)
        if self.shape in ("round", "octagon") and not form and block.roof != "flat" and not form_of(block.roof).hipped:
            form = "hipped"  # a gable cannot follow a curve
        block = self._roofed(block, form, usual) if form else block
        block = block._replace(shape=self.shape or block.shape, profile=self.profile or block.profile)
        draft.blocks[block.name] = block
        if self.pitch is not None:
            self._pitch(draft, block, self.pitch)

    @staticmethod
    def _pitch(draft: Draft, block: Block, pitch: int) -> None:
        if not LEAST_PITCH <= pitch <= MOST_PITCH:
            raise MansardError(f"A pitch is from {LEAST_PITCH} to {MOST_PITCH} degrees")
        if block.roof == "flat" or form_of(block.roof).curve or block.roof == "mansard":
            raise MansardError(f"A {form_of(block.roof).said} roof has its own proportions, and takes no pitch")
        blocks = list(draft.blocks.values())
        for number in next(group for group in joined_roofs(blocks) if blocks.index(block) in group):
            draft.blocks[blocks[number].name] = blocks[number]._replace(pitch=int(pitch))


@dataclass(frozen=True)
class SetBlocks(Change):
    """Any other change to those of `Blocks`. They are known by their names, and those with none are new."""

    blocks: Sequence[Block]
    grid: Grid | None = None

    def make(self, draft: Draft) -> None:
        old, draft.grid = draft.blocks, self.grid or draft.grid
        draft.blocks = {block.name: block for block in named(self.blocks)}
        draft.new += [name for name in draft.blocks if name not in old]
        for was, now in ((old[name], block) for name, block in draft.blocks.items() if name in old):
            if rise := now.storeys - was.storeys:
                draft.carries.append(Carry(was._replace(base=was.storeys), (0, 0, rise), whole=True))
            left, right, back, front = (b - a for a, b in zip(edges_of(was), edges_of(now), strict=True))
            if left == right and back == front:
                draft.carries += [Carry(was, (left, back, 0), whole=True)] * bool(left or back)
            else:
                shifts = ((left, 0, 0), (right, 0, 0), (0, back, 0), (0, front, 0))
                draft.carries += [Carry(was, shift) for shift in shifts if any(shift)]


@dataclass(frozen=True)
class SetWays(Change):
    """The stairs and entrances that are to stay. Any that are then lacking are placed anew."""

    ways: tuple[Access, ...]

    def make(self, draft: Draft) -> None:
        draft.ways = self.ways
