"""Furniture that stands together, and the kind of place that each group looks for."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from ..catalogue.furniture import ENTRIES, WALL_GAP, Furniture
from .plans import DADO

Place = Literal["wall", "middle", "rows", "ceiling", "window"]


class Member(NamedTuple):
    """In metres about the group's first member, with +x away from the wall."""

    entry: Furniture
    at: complex
    way: complex
    needed: bool

    @property
    def reach(self) -> complex:
        """Half its size along the group's x and y."""
        depth, width, _ = self.entry.size
        return complex(width, depth) / 2 if abs(self.way.imag) > 0.9 else complex(depth, width) / 2


@dataclass(frozen=True)
class Group:
    members: tuple[Member, ...]
    back: float  # metres from its first member's middle to the wall's face
    place: Place = "wall"
    likes: tuple[str, ...] = ("view",)  # keys of `liking.LIKINGS`
    front: float = 0.55  # metres that stay clear before its first member; or in the middle of a room, all round
    gaps: tuple[float, float] = (1.0, 1.0)  # between rows, and between neighbours in a row
    aisle: float = 0.0  # rows face the room's first group, with this down their middle

    @property
    def first(self) -> Furniture:
        return self.members[0].entry


class _With(NamedTuple):
    """With nothing said of its x, it has its back to the wall."""

    name: str
    ahead: float | None = None  # the gap from the first member's front; below zero, from its back
    x: float | None = None
    side: int = 0  # it adjoins this side of the first member
    y: float = 0.0
    turn: int = 0  # quarters
    needed: bool = False


def _member(first: Member, back: float, other: _With) -> Member:
    member = Member(ENTRIES[other.name], 0j, (1, 1j, -1, -1j)[other.turn] + 0j, other.needed)
    both = first.reach + member.reach
    if other.ahead is not None:
        x = other.ahead + (both.real if other.ahead > 0 else -both.real)
    else:
        x = member.reach.real + _gap_of(member.entry) - back if other.x is None else other.x
    return member._replace(at=complex(x, other.side * (both.imag + 0.02) + other.y))


def _gap_of(entry: Furniture) -> float:
    return 0.003 if entry.level > DADO else WALL_GAP


def _group(name: str, *others: _With, turn: int = 0, **rest: Any) -> Group:
    first = Member(ENTRIES[name], 0j, 1j**turn + 0j, True)
    needed = [first, *(_member(first, 0, other) for other in others if other.needed and (other.ahead or 0) < 0)]
    back = max(each.reach.real - each.at.real + _gap_of(each.entry) for each in needed)
    return Group((first, *(_member(first, back, other) for other in others)), back, **rest)


def _seats(name: str, *places: float, needed: bool = False) -> list[_With]:
    """Along both sides of a table, facing it."""
    return [_With(name, 0.01 * side, y=y, turn=1 + side, needed=needed) for y in places for side in (1, -1)]


def _at_ends(name: str) -> list[_With]:
    return [_With(name, x=0, side=side, turn=-side) for side in (1, -1)]


def _flanked(name: str, gap: float = 0.0) -> list[_With]:
    return [_With(name, side=side, y=side * gap) for side in (1, -1)]


def _middle(name: str, *others: _With, front: float = 0.3, **rest: Any) -> Group:
    return _group(name, *others, place="middle", front=front, **{"likes": ("centre",)} | rest)


def _rows(name: str, *others: _With, gaps: tuple[float, float], **rest: Any) -> Group:
    return _group(name, *others, place="rows", front=0, gaps=gaps, **rest)


_SHOWN, _ENDWALL, _CORNER = {"likes": ("view", "centre")}, {"likes": ("far", "centre")}, {"likes": ("view", "corner")}
_JOINED, _SPREAD = {"likes": ("joined", "view")}, {"likes": ("apart", "centre", "glimpse")}
_PICTURE, _CUPBOARD = _With("picture"), _With("wall_cupboard")
_DESK_CHAIR = _With("desk_chair", 0.01, turn=2, needed=True)
_DINERS = (*_seats("chair", -0.35, 0.35, needed=True), *_at_ends("chair"))
_PAIR = _seats("chair", 0, needed=True)
_FEAST = (*_seats("chair", -1.01, -0.34, 0.34, 1.01, needed=True), *_at_ends("chair"))
_BENCHES = _seats("plain_bench", -0.72, 0.72, needed=True)
_DRINKERS = (*_seats("stool", 0, needed=True), *_at_ends("stool"))
_BEDSIDE = (*_flanked("side_table"), _PICTURE, _With("chest", 0.03), _With("rug", x=0.5))
_BAR_STOOLS = [_With("bar_stool", 0.08, y=y) for y in (-0.62, 0, 0.62)]
_LOUNGE = (
    _With("coffee_table", 0.35), _With("rug", x=0.85), _PICTURE, _With("floor_lamp", side=1), _With("side_table", side=-1),
    *(_With("armchair", x=1.15, y=1.3 * side, turn=-side) for side in (1, -1)),
)  # fmt: skip

GROUPS: dict[str, Group] = {
    # Living
    "lounge": _group("sofa", *_LOUNGE, front=0.3, **_SHOWN),
    "island lounge": _middle("sofa", _With("coffee_table", 0.35, needed=True), _With("rug", x=0.85), _With("sofa", 1.2, turn=2), likes=("centre", "apart")),
    "armchair": _group("armchair", _With("floor_lamp", side=1), front=0.4, **_CORNER),
    "television": _group("television", likes=("facing",)),
    "fireplace": _group("fireplace", _With("chimney_breast"), likes=("chimney",)),
    "wall stove": _group("stove", _With("stovepipe", x=0), likes=("chimney",)),
    "stove": _middle("stove", _With("stovepipe", x=0), front=0.1, likes=("chimney",)),
    "fire_pit": _middle("fire_pit", front=0.7),
    "console_table": _group("console_table", _With("mirror"), **_SHOWN),
    # Eating and cooking
    "dinner": _middle("dining_table", *_DINERS, _With("rug", x=0), front=0.45),
    "feast": _middle("long_table", *_FEAST, front=0.9),
    "wall dinner": _group("dining_table", *(_With("chair", 0.01, y=y, turn=2) for y in (-0.35, 0.35)), *_at_ends("chair"), _PICTURE, front=0, **_SHOWN),
    "supper": _middle("small_table", *_PAIR, *_at_ends("chair")),
    "wall supper": _group("small_table", *_at_ends("chair"), front=0),
    "dinners": _rows("dining_table", *_DINERS[:4], gaps=(1.0, 1.1)),
    "suppers": _rows("small_table", *_PAIR, gaps=(0.9, 1.2)),
    "refectory": _rows("long_table", *_BENCHES, gaps=(1.1, 1.2)),
    "sideboard": _group("sideboard", _PICTURE, **_SHOWN),
    "sink": _group("sink", _CUPBOARD, likes=("view", "window")),
    "cooker": _group("cooker", _With("cooker_hood"), likes=("joined", "view", "flue")),
    "counter": _group("counter", _CUPBOARD, **_JOINED),
    "fridge": _group("fridge", **_JOINED),
    "work_table": _middle("work_table", _With("stool", 0.02), front=0.65),
    # Sleeping and washing
    "double_bed": _group("double_bed", *_BEDSIDE, front=0, **_SHOWN),
    "four_poster": _group("four_poster", *_flanked("side_table"), _With("chest", 0.03), _With("rug", x=0.6), front=0.6, **_SHOWN),
    "single_bed": _group("single_bed", *_flanked("side_table")[:1], _PICTURE, front=0, **_CORNER),
    "side bed": _group("single_bed", _PICTURE, _With("mat", 0.05), turn=1, front=0, **_CORNER),
    "bunk_bed": _group("bunk_bed", _With("chest", 0.03), front=0, likes=("view", "apart")),
    "hospital_bed": _group("hospital_bed", _With("drip_stand", side=1), _With("side_table", side=-1), front=0, likes=("view", "apart")),
    "bathtub": _group("bathtub", _With("mat", 0.03), front=0.4, **_CORNER),
    "basin": _group("basin", _With("mirror"), likes=("view", "blank")),
    "shower": _group("shower", **_CORNER),
    # Reading and working
    "desk": _group("desk", _DESK_CHAIR, _With("wall_shelf"), _With("rug", x=0.5), front=0, likes=("view", "window")),
    "office_desk": _group("office_desk", _DESK_CHAIR, _With("notice_board"), front=0, likes=("view", "window")),
    "office_desks": _rows("office_desk", _DESK_CHAIR, _With("office_desk", -0.01, turn=2), _With("desk_chair", -0.7), gaps=(0.9, 0.9)),
    "bookcase": _group("bookcase", **_JOINED),
    "book_stacks": _rows("book_stack", gaps=(1.3, 1.3)),
    "reading_table": _middle("reading_table", *_seats("chair", -0.42, 0.42), front=0.75, likes=("centre", "apart")),
    "blackboard": _group("blackboard", _With("desk", 0.65, y=0.9, turn=2), _With("chair", 0.16, y=0.9), front=0, **_ENDWALL),
    "school_desks": _rows("school_desk", gaps=(0.12, 0.7), aisle=0.75),
    "workbench": _group("workbench", _With("tool_board"), likes=("view", "blank")),
    "smiths_forge": _group("smiths_forge", _With("smiths_anvil", 0.7), _With("bucket", side=1), likes=("view", "flue")),
    "sawhorses": _middle("sawhorses", front=0.6, likes=("centre", "apart")),
    "machines": _rows("machine", gaps=(1.9, 1.5)),
    "millstones": _middle("millstones", front=0.2),
    "spyglass": _middle("spyglass"),
    "potting_benches": _rows("potting_bench", gaps=(0.9, 0.1)),
    # Trade and storage
    "bar": _group("bar_counter", _With("back_bar", -0.75, needed=True), *_BAR_STOOLS, _With("kegs", side=1, y=0.03), front=0.45, **_SHOWN),
    "bar_counter": _group("bar_counter", *_BAR_STOOLS, _With("wall_shelf", y=0), front=0.45, **_SHOWN),
    "drinkers": _rows("drinking_table", *_DRINKERS, gaps=(0.8, 0.8)),
    "drinking_table": _group("drinking_table", *_at_ends("stool"), _With("stool", 0.01), front=0),
    "till": _group("shop_counter", _With("shop_shelves", -0.7, needed=True), **_SHOWN),
    "shop_shelves": _group("shop_shelves", **_JOINED),
    "shop_islands": _rows("shop_island", gaps=(1.3, 1.0)),
    "produce_stands": _rows("produce_stand", gaps=(1.6, 1.0)),
    "reception": _group("reception_desk", _With("desk_chair", -0.1, needed=True), _With("notice_board"), front=0.8, **_SHOWN),
    "display_cases": _rows("display_case", gaps=(2.2, 1.8)),
    "pallet_racks": _rows("pallet_rack", gaps=(2.2, 0.05)),
    "crate_stacks": _rows("crate_stack", _With("barrel", side=1, x=0), gaps=(1.8, 1.2)),
    "storage_shelves": _group("storage_shelves", **_JOINED),
    # Worship, ceremony and the stage
    "altar": _group("altar", *_flanked("floor_lamp", 0.15), _With("lectern", 0.1, y=1.5), _With("runner", 0.02), front=0.7, **_ENDWALL),
    "pews": _rows("pew", gaps=(0.5, 0.02), aisle=1.2),
    "waiting": _rows("pew", gaps=(2.2, 1.6)),
    "mihrab": _group("mihrab", _With("minbar", side=1, y=0.3), _With("floor_lamp", side=-1, y=-0.2), **_ENDWALL),
    "prayer_carpets": _rows("prayer_carpet", gaps=(0.05, 0.01), aisle=0.01),
    "idol": _group("idol", *_flanked("brazier", 0.15), _With("runner", 0.02), **_ENDWALL),
    "cushions": _rows("floor_cushion", gaps=(0.7, 0.6), aisle=1.1),
    "sarcophagus": _middle("sarcophagus", likes=("centre", "apart")),
    "throne": _group("throne", *_flanked("brazier", 0.3), _With("runner", 0.02), front=1.5, **_ENDWALL),
    "stage": _group("stage", front=1.0, **_ENDWALL),
    "stalls": _rows("theatre_seats", gaps=(0.45, 0.02), aisle=1.2),
    "horse_stall": _group("horse_stall", front=0.5, **_JOINED),
    # What goes in any room
    **{name: _middle(name, front=0) for name in ("rug", "runner", "mat")},
    "loose_straw": _middle("loose_straw", front=0, likes=("apart",)),
    **{name: _group(name, front=0, **_CORNER) for name in ("potted_plant", "barrel", "sacks", "crate_stack", "bucket", "coat_stand", "floor_lamp", "globe")},
    **{name: _group(name, front=0, **_SPREAD) for name in ("picture", "tapestry", "sconce", "bust", "brazier", "cell_bars")},
    **{name: _group(name, place="window", front=0) for name in ("curtains", "blind")},
}  # fmt: skip


@cache
def group_of(name: str) -> Group:
    """A class that leads no group stands or hangs alone."""
    if name in GROUPS:
        return GROUPS[name]
    mount = ENTRIES[name].mount
    if mount == "ceiling":
        return _group(name, place="ceiling", front=0, likes=("centre", "apart"))
    return _group(name, front=0, **_SHOWN) if mount == "wall" else _group(name)


def alone(name: str) -> tuple[Group, ...]:
    """The ways to place one item, by itself. The likeliest is first."""
    entry, usual = ENTRIES[name], group_of(name)
    if entry.flue:
        return ()
    if entry.mount != "floor":
        return (usual,)
    by_a_wall, free = _group(name, front=0.4 * (entry.size[2] > 1.3)), _middle(name, front=0.1)
    leads = {group.place == "wall" for group in GROUPS.values() if group.first is entry}
    return (by_a_wall, free) if True in leads or not leads else (free, by_a_wall)
