"""The parts of a massing: its blocks, and its entrances and stairs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# Cells run from -REACH to REACH - 1 in x and y. The front faces +y.
REACH = 12
MAX_STOREYS = 40
MAX_BLOCKS = 16  # that are sampled, mirror images apart
# By quarter turns from +x, as seen from the street.
SIDES = ("right", "front", "left", "back")
FRONT = SIDES.index("front")

# Each kind, with the word for such a block. Where they overlap, a later kind has its way.
# A hall has no upper floors. A dormer only lifts the roof of what it stands on. An arch opens the lowest storeys.
BLOCK_KINDS = {"body": "wing", "hall": "wing", "tower": "tower", "dormer": "dormer", "porch": "porch", "arch": "arch"}
MAIN_KINDS = ("body", "hall")
CLOSED_KINDS = (*MAIN_KINDS, "tower")
MIRRORS = ("", "x", "y", "xy")
# A gable's letter is the axis that its ridge runs along.
ROOFS = (
    *("flat", "hipped", "low_hipped", "mansard", "gabled_x", "gabled_y", "low_gabled_x", "low_gabled_y"),
    *("gambrel_x", "gambrel_y", "barrel_x", "barrel_y", "sawtooth_x", "sawtooth_y"),
    *(f"shed_{side}" for side in SIDES),  # by the side of its eaves
    *("conical", "spire", "dome", "onion", "swept", "tiered"),
)
SHAPES = ("square", "round", "octagon", "chamfered")
# A jettied block's upper storeys overhang. A sloped one's walls carry on its hipped roof down to the ground.
PROFILES = ("plumb", "tapered", "jettied", "sloped")
ENTRANCES = ("door", "gate")

_SAME_BLOCK = 0.5  # of their joint area


class Block(NamedTuple):
    """A box over cells x0 <= x < x1 and y0 <= y < y1, from storey `base` up to `storeys`. Blocks overlap freely."""

    kind: str
    mirror: str  # the coordinates whose sign is flipped to make further copies
    storeys: int
    x0: int
    x1: int
    y0: int
    y1: int
    roof: str
    base: int = 0
    name: str = ""
    shape: str = "square"
    profile: str = "plumb"
    pitch: int = 0  # degrees; 0 leaves it to the grid

    def copies(self) -> list["Block"]:
        blocks = [self._replace(mirror="")]
        if "x" in self.mirror:
            blocks += [b.flipped(0) for b in blocks]
        if "y" in self.mirror:
            blocks += [b.flipped(1) for b in blocks]
        return list(dict.fromkeys(blocks))

    def flipped(self, axis: int) -> "Block":
        one, other = (f"shed_{side}" for side in SIDES[axis::2])
        block = self._replace(roof={one: other, other: one}.get(self.roof, self.roof))
        return block._replace(y0=-self.y1, y1=-self.y0) if axis else block._replace(x0=-self.x1, x1=-self.x0)

    def moved(self, dx: int, dy: int) -> "Block":
        return self._replace(x0=self.x0 + dx, x1=self.x1 + dx, y0=self.y0 + dy, y1=self.y1 + dy)

    @property
    def area(self) -> int:
        return (self.x1 - self.x0) * (self.y1 - self.y0)


class Access(NamedTuple):
    """A way in or up at a cell. `turn` is the side that an entrance is on, or that a climber sets off toward."""

    kind: str
    x: int
    y: int
    turn: int
    # The storeys that a stair or ladder joins.
    bottom: int = 0
    top: int = 0

    @property
    def storeys(self) -> range:
        return range(self.bottom, self.top + 1)


def unmirrored(blocks: Iterable[Block]) -> list[Block]:
    return [copy for block in blocks for copy in block.copies()]


def _likeness(one: Block, other: Block) -> float:
    width, depth = min(one.x1, other.x1) - max(one.x0, other.x0), min(one.y1, other.y1) - max(one.y0, other.y0)
    shared = max(width, 0) * max(depth, 0) * (BLOCK_KINDS[one.kind] == BLOCK_KINDS[other.kind])
    return shared / (one.area + other.area - shared)


def _describe(block: Block, main: Block) -> str:
    """By where its middle lies from that of the main block."""

    def side(own: int, middle: int, length: int, words: tuple[str, str]) -> list[str]:
        return [words[own > middle]] if 2 * abs(own - middle) > length else []

    words = side(block.y0 + block.y1, main.y0 + main.y1, main.y1 - main.y0, ("back", "front"))
    words += side(block.x0 + block.x1, main.x0 + main.x1, main.x1 - main.x0, ("left", "right"))
    return " ".join([*(words or ["centre"]), BLOCK_KINDS[block.kind]])


def named(blocks: Iterable[Block], earlier: Sequence[Block] = ()) -> tuple[Block, ...]:
    """Each copy as a block of its own, with a distinct name. One that stands where an `earlier` one did keeps its."""
    blocks = unmirrored(blocks)
    taken = Counter(block.name for block in blocks if block.name)
    for number, block in enumerate(blocks):
        if block.name:
            continue
        heirs = [old for old in earlier if old.name not in taken and _likeness(old, block) >= _SAME_BLOCK]
        stem = max(heirs, key=lambda old: _likeness(old, block)).name if heirs else ""
        stem = stem or (_describe(block, blocks[0]) if number else "main")
        name = next(each for n in range(len(blocks) + 1) if (each := f"{stem} {n + 1}" if n else stem) not in taken)
        blocks[number], taken[name] = block._replace(name=name), 1
    return tuple(blocks)
