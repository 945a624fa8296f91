"""Furniture that stands together, and the kind of place that each group looks for."""

from functools import cache
from typing import Any

from ..catalogue.furniture import ENTRIES
from .grouping import Group, With, at_ends, by_a_wall, flanked, in_rows, in_the_middle, seats

_Likes = dict[str, Any]
_SHOWN: _Likes = {"likes": ("view", "centre")}
_AT_THE_END: _Likes = {"likes": ("far", "centre")}
_CORNER: _Likes = {"likes": ("view", "corner"), "front": 0}
_JOINED: _Likes = {"likes": ("joined", "view")}
_DOTTED: _Likes = {"likes": ("view", "apart"), "front": 0}
_BY_A_WINDOW: _Likes = {"likes": ("view", "window"), "front": 0}
_ALONG: _Likes = {"likes": ("apart", "glimpse"), "front": 0.9}
_SPACED: _Likes = {"likes": ("centre", "apart")}

_PICTURE, _CUPBOARD, _RUNNER = With("picture"), With("wall_cupboard"), With("runner", 0.02)
_DESK_CHAIR = With("desk_chair", 0.01, turn=2, needed=True)
_DINERS = (*seats("chair", -0.35, 0.35, needed=True), *at_ends("chair"))
_DINERS_AHEAD = (*(With("chair", 0.01, y=y, turn=2) for y in (-0.35, 0.35)), *at_ends("chair"))
_PAIR = seats("chair", 0, needed=True)
_FEAST = (*seats("chair", -1.01, -0.34, 0.34, 1.01, needed=True), *at_ends("chair"))
_BEDSIDE = (*flanked("side_table"), With("chest", 0.03), With("rug", x=0.55))
_BAR_STOOLS = [With("bar_stool", 0.08, y=y) for y in (-0.62, 0, 0.62)]
_COFFEE = (With("coffee_table", 0.35), With("rug", x=0.85))
_LOUNGE = (
    *_COFFEE, _PICTURE, With("floor_lamp", side=1), With("side_table", side=-1),
    *(With("armchair", x=1.15, y=1.3 * side, turn=-side) for side in (1, -1)),
)  # fmt: skip
_CHANCEL = (
    With("candle_stand", x=-0.3, side=1),
    With("candle_stand", x=-0.3, side=-1),
    With("lectern", 0.1, y=1.5),
    _RUNNER,
)
_TEACHER = (With("desk", 0.65, y=0.9, turn=2), With("chair", 0.16, y=0.9))
_FACING_DESK = (With("office_desk", -0.01, turn=2), With("desk_chair", -0.7))
_BRAZIERS = [With("brazier", x=0.3, side=side, y=0.2 * side) for side in (1, -1)]

GROUPS: dict[str, Group] = {
    # Living
    "lounge": by_a_wall("sofa", *_LOUNGE, front=0.3, **_SHOWN),
    "island lounge": in_the_middle("sofa", With("sofa", 1.2, turn=2, needed=True), *_COFFEE, **_SPACED),
    "armchair": by_a_wall("armchair", With("floor_lamp", side=1), likes=("view", "corner"), front=0.4),
    "television": by_a_wall("television", likes=("facing",)),
    "fireplace": by_a_wall("fireplace", With("chimney_breast"), likes=("chimney",)),
    "wall stove": by_a_wall("stove", With("stovepipe", x=0, needed=True), likes=("chimney",)),
    "stove": in_the_middle("stove", With("stovepipe", x=0, needed=True), front=0.1, likes=("chimney",)),
    "fire_pit": in_the_middle("fire_pit", front=0.7, **_SPACED),
    "console_table": by_a_wall("console_table", With("mirror"), likes=("view", "centre", "apart")),
    "seating": by_a_wall(
        "side_table", *(With("armchair", side=side, needed=True) for side in (1, -1)), _PICTURE, **_ALONG
    ),
    "settle": by_a_wall("plain_bench", _PICTURE, With("potted_plant", side=1, y=0.1), **_ALONG),
    "waiting bench": by_a_wall("plain_bench", With("notice_board"), **_ALONG),
    "low shelves": by_a_wall("low_bookcase", _PICTURE, With("chair", side=-1, y=-0.1), **_ALONG),
    "stores": by_a_wall("chest", With("barrel", side=1), With("wall_shelf"), **_ALONG),
    "crates": by_a_wall("crate_stack", With("sacks", side=-1), **_ALONG),
    "hung bench": by_a_wall("plain_bench", With("tapestry"), With("brazier", side=1, y=0.2), **_ALONG),
    "hall table": in_the_middle("reading_table", With("rug", x=0), front=1.1, **_SPACED),
    "runners": by_a_wall("runner", place="lane", front=0),
    # Eating and cooking
    "dinner": in_the_middle("dining_table", *_DINERS, With("rug", x=0), front=0.45),
    "feast": in_the_middle("long_table", *_FEAST, front=0.9, **_SPACED),
    "wall dinner": by_a_wall("dining_table", *_DINERS_AHEAD, _PICTURE, front=0, **_SHOWN),
    "supper": in_the_middle("small_table", *_PAIR, *at_ends("chair")),
    "wall supper": by_a_wall("small_table", *at_ends("chair"), front=0),
    "dinners": in_rows("dining_table", *_DINERS[:4], gaps=(1.0, 1.1)),
    "suppers": in_rows("small_table", *_PAIR, gaps=(0.9, 1.2)),
    "refectory": in_rows("long_table", *seats("plain_bench", -0.72, 0.72, needed=True), gaps=(1.1, 1.2)),
    "feasts": in_rows("long_table", *seats("plain_bench", -0.72, 0.72, needed=True), gaps=(2.6, 2.2)),
    "sideboard": by_a_wall("sideboard", _PICTURE, **_SHOWN),
    "cooker": by_a_wall("cooker", With("cooker_hood"), likes=("view", "blank", "flue")),
    "sink": by_a_wall("sink", _CUPBOARD, likes=("view", "window")),
    "counter": by_a_wall("counter", _CUPBOARD, **_JOINED),
    "work_table": in_the_middle("work_table", With("stool", 0.02), front=0.65, **_SPACED),
    # Sleeping and washing
    "double_bed": by_a_wall("double_bed", *_BEDSIDE, _PICTURE, front=0, **_SHOWN),
    "four_poster": by_a_wall("four_poster", *_BEDSIDE, front=1.0, **_SHOWN),
    "single_bed": by_a_wall("single_bed", *flanked("side_table"), _PICTURE, **_CORNER),
    "side bed": by_a_wall("single_bed", _PICTURE, With("mat", 0.05), turn=1, **_CORNER),
    "bunk_bed": by_a_wall("bunk_bed", With("chest", 0.03), **_DOTTED),
    "hospital_bed": by_a_wall("hospital_bed", With("drip_stand", side=1), With("side_table", side=-1), **_DOTTED),
    "bathtub": by_a_wall("bathtub", With("mat", 0.03), likes=("view", "corner"), front=0.4),
    "basin": by_a_wall("basin", With("mirror"), likes=("view", "blank")),
    "shower": by_a_wall("shower", likes=("view", "corner")),
    # Reading and working
    "desk": by_a_wall("desk", _DESK_CHAIR, With("wall_shelf"), **_BY_A_WINDOW),
    "facing desk": by_a_wall(
        "desk", With("desk_chair", -0.02, needed=True), _PICTURE, turn=2, off=0.15, front=1.0, **_SHOWN
    ),
    "office_desk": by_a_wall("office_desk", _DESK_CHAIR, With("notice_board"), **_BY_A_WINDOW),
    "office_desks": in_rows("office_desk", _DESK_CHAIR, *_FACING_DESK, gaps=(0.9, 0.9)),
    "book_stacks": in_rows("book_stack", gaps=(1.3, 1.3)),
    "reading_table": in_the_middle("reading_table", *seats("chair", -0.42, 0.42), front=0.75, **_SPACED),
    "blackboard": by_a_wall("blackboard", *_TEACHER, front=0, **_AT_THE_END),
    "school_desks": in_rows("school_desk", gaps=(0.12, 0.9), aisle=0.9),
    "workbench": by_a_wall("workbench", With("tool_board"), likes=("view", "blank")),
    "smiths_forge": by_a_wall(
        "smiths_forge", With("smiths_anvil", 0.7), With("bucket", side=1), likes=("view", "flue")
    ),
    "workbenches": in_rows("workbench", With("stool", 0.05), With("barrel", side=1, x=0), gaps=(2.4, 2.4)),
    "sawhorses": in_the_middle("sawhorses", front=0.6, **_SPACED),
    "machines": in_rows("machine", With("workbench", -0.05, turn=2), With("crate_stack", x=0, side=1), gaps=(2.6, 2.2)),
    "millstones": in_the_middle("millstones", front=0.2),
    "spyglass": in_the_middle("spyglass"),
    "potting_benches": in_rows("potting_bench", gaps=(0.9, 0.1)),
    # Trade and storage
    "bar": by_a_wall(
        "bar_counter",
        With("back_bar", -0.9, needed=True),
        *_BAR_STOOLS,
        front=0.45,
        likes=("joined", "view", "centre"),
    ),
    "bar_counter": by_a_wall("bar_counter", *_BAR_STOOLS, With("wall_shelf"), front=0.45, off=0.6, **_SHOWN),
    "drinkers": in_rows("drinking_table", *seats("stool", 0, needed=True), *at_ends("stool"), gaps=(0.9, 0.9)),
    "drinking_table": by_a_wall("drinking_table", *at_ends("stool"), With("stool", 0.01), **_DOTTED),
    "till": by_a_wall("shop_counter", With("shop_shelves", -0.9, needed=True), **_SHOWN),
    "shop_islands": in_rows("shop_island", gaps=(1.3, 1.0)),
    "produce_stands": in_rows("produce_stand", gaps=(1.6, 1.0)),
    "reception": by_a_wall("reception_desk", With("desk_chair", -0.1, needed=True), _PICTURE, front=0.8, **_SHOWN),
    "display_cases": in_rows("display_case", gaps=(2.2, 1.8)),
    "pallet_racks": in_rows("pallet_rack", gaps=(2.2, 0.05)),
    "crate_stacks": in_rows("crate_stack", With("barrel", side=1, x=0), With("sacks", 0.02), gaps=(1.5, 1.2)),
    "hay_stacks": in_rows("hay_stack", With("hay_stack", 0.02, y=0.2), With("sacks", side=1, x=0), gaps=(3.0, 2.5)),
    # Worship, ceremony and the stage. What stands off its wall may have a window behind it.
    "high altar": by_a_wall("altar", *_CHANCEL, front=3.0, off=0.6, **_AT_THE_END),
    "altar": by_a_wall("altar", *_CHANCEL, front=0.7, **_AT_THE_END),
    "pews": in_rows("pew", gaps=(0.95, 0.02), aisle=1.2),
    "waiting": in_rows("pew", gaps=(2.2, 1.6)),
    "mihrab": by_a_wall("mihrab", With("minbar", side=1, y=0.3), With("candle_stand", side=-1), **_AT_THE_END),
    "prayer_carpets": in_rows("prayer_carpet", gaps=(0.05, 0.01), aisle=0.01),
    "idol": by_a_wall("idol", *_BRAZIERS, _RUNNER, off=0.5, **_AT_THE_END),
    "cushions": in_rows("floor_cushion", gaps=(0.7, 0.6), aisle=1.1),
    "sarcophagus": in_the_middle("sarcophagus", **_SPACED),
    "throne": by_a_wall("throne", *_BRAZIERS, _RUNNER, front=1.5, off=0.5, **_AT_THE_END),
    **{name: by_a_wall(name, front=1.5, off=0.5, **_AT_THE_END) for name in ("great_stage", "stage")},
    "stalls": in_rows("theatre_seats", gaps=(0.95, 0.02), aisle=1.2),
    # What stands alone, and has a habit
    **{
        name: by_a_wall(name, **_JOINED)
        for name in ("fridge", "bookcase", "shop_shelves", "storage_shelves", "horse_stall", "cubicle")
    },
    **{name: in_the_middle(name, front=0) for name in ("rug", "runner", "mat")},
    "loose_straw": in_the_middle("loose_straw", front=0, likes=("apart",)),
    **{
        name: by_a_wall(name, **_CORNER) for name in ("barrel", "sacks", "crate_stack", "bucket", "coat_stand", "globe")
    },
    **{
        name: by_a_wall(name, front=0, likes=("corner", "apart", "glimpse"))
        for name in ("potted_plant", "floor_lamp", "candle_stand")
    },
    **{
        name: by_a_wall(name, front=0, likes=("apart", "centre", "glimpse"))
        for name in ("picture", "tapestry", "sconce", "bust", "brazier", "cell_bars", "tool_board", "notice_board")
    },
    **{name: by_a_wall(name, place="window", front=0) for name in ("curtains", "blind")},
}


@cache
def group_of(name: str) -> Group:
    """A class that leads no group stands or hangs alone."""
    if name in GROUPS:
        return GROUPS[name]
    mount = ENTRIES[name].mount
    if mount == "ceiling":
        return by_a_wall(name, place="ceiling", front=0, likes=("centre", "apart"))
    return by_a_wall(name, front=0, **_SHOWN) if mount == "wall" else by_a_wall(name)


def alone(name: str) -> tuple[Group, ...]:
    """The ways to place one item, by itself. The likeliest is first."""
    entry, usual = ENTRIES[name], group_of(name)
    if entry.flue:
        return ()
    if entry.mount != "floor":
        return (usual,)
    backed, free = by_a_wall(name, front=0.4 * (entry.size[2] > 1.3)), in_the_middle(name, front=0.1)
    leads = {group.place == "wall" for group in GROUPS.values() if group.first is entry}
    return (backed, free) if True in leads or not leads else (free, backed)
