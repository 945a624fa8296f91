"""What each kind of room is furnished with. What tells its purpose comes first, and has the pick of the places."""

from .steps import NEW, OLD, USUAL, Recipe, Step, add, fill, lavish, need

_HOMELY = (*OLD, "modern")
HEARTH = need("fireplace | wall stove | stove")
CURTAINS, BLINDS = add("curtains | blind", 1, 24, _HOMELY), add("blind", 1, 24, _HOMELY)
PICTURES, HANGINGS = add("picture", 9, 8), add("tapestry | picture", 22, 10)
PLANTS = add("potted_plant", 30, 6, ("period", *NEW))
CLUTTER = (add("barrel", 16), add("crate_stack", 20), add("sacks", 24, sets=OLD))
BEDS = "double_bed | single_bed | side bed"
_HOME = (CURTAINS, PICTURES, lavish("potted_plant"), lavish("wall_shelf", 16), lavish("chest | chair", 16))

RECIPES: dict[str, Recipe] = {
    "hall": (
        need("console_table", 24, 4), need("coat_stand"), add("tall_clock", sets=OLD), add("plain_bench", 22, 6),
        add("coat_hooks"), fill("hall table", 80, 1), fill("island lounge", 110, 4), add("runner | mat", 30, 1),
        fill("seating", 44, 4), fill("bust", 40, 6), PLANTS, add("mirror"), *_HOME,
    ),
    "living room": (
        HEARTH, need("lounge | armchair"), need("television"), fill("island lounge", 32, 6), add("armchair", 14, 5),
        add("bookcase | low_bookcase", 24, 4), fill("sideboard", 36, 3), PLANTS, add("rug"), *_HOME,
    ),
    "kitchen": (
        need("cooker", 30, 3), need("sink", 45, 3), need("counter"), need("fridge", 40, 2), add("counter", 4, 10),
        add("dresser", sets=OLD), add("pot_rack", 14, 3), add("work_table", 22, 4), fill("wall supper", 30, 1),
        add("barrel", sets=("rustic",)), add("sacks", sets=("rustic",)), BLINDS, lavish("wall_shelf"),
    ),
    "dining room": (
        need("feast | dinner | wall dinner | supper | wall supper"), HEARTH, fill("dinners", 40), add("dresser"),
        add("sideboard", 30, 4), PLANTS, *_HOME,
    ),
    "bedroom": (
        need(BEDS, 45, 3), need("wardrobe", 22, 3), add("drawers", 25, 2), fill("armchair", 32, 2),
        fill("desk", 44, 1), HEARTH._replace(density=USUAL), add("mirror"), add("rug | mat"), *_HOME,
    ),
    "bathroom": (
        need("bathtub | shower"), need("toilet"), need("basin", 14, 2), add("towel_rail", 12, 3),
        add("shower", sets=NEW), add("bucket", sets=("rustic",)), fill("drawers", 26, 2), fill("chair", 30, 1),
        fill("potted_plant", 30, 2), BLINDS, lavish("stool"),
    ),
    "study": (
        need("facing desk | desk"), need("bookcase | low_bookcase", 9, 3), HEARTH, add("globe"), add("armchair"),
        add("rug"), fill("desk", 25, 3), fill("drawers", 40, 2), *_HOME,
    ),
    "library": (
        need("bookcase", 2.2, 60), need("reading_table", 60, 8), fill("book_stacks", 14), HEARTH,
        add("armchair", 40, 3), add("low_bookcase", 8, 16), add("globe"), add("rug"), CURTAINS,
    ),
    "store room": (
        need("crate_stack", 9, 12), need("storage_shelves", 6, 16), need("barrel", 7, 12), add("sacks", 12),
        fill("crate_stacks", 18), add("wall_shelf"), lavish("chest", 12),
    ),
    "shop floor": (
        need("till | shop_counter"), need("produce_stand", 30, 4), need("shop_shelves", 5, 24),
        fill("shop_islands", 9), add("barrel", 24, 3, OLD), add("wall_shelf", 14, 4),
    ),
    "bar": (
        need("bar | bar_counter", 55, 3), HEARTH, fill("back_bar", 30, 4), fill("drinkers", 6, 24),
        add("drinking_table", 9, 6), add("kegs | barrel", 30, 3), PICTURES, add("wall_shelf", 20, 3),
    ),
    "office": (
        need("office_desk", 6, 3), fill("office_desks", 12), need("filing_cabinet", 10, 6), add("office_desk", 5, 8),
        add("notice_board", 30, 3), PLANTS, fill("low_bookcase", 40, 3), BLINDS,
    ),
    "workshop": (
        need("workbench", 16, 8), need("sawhorses", 45, 4), HEARTH, add("machine | grindstone", 30, 6, NEW),
        add("grindstone", sets=OLD), add("tool_board", 8, 12), add("storage_shelves", 24, 6), *CLUTTER,
        fill("workbenches", 60, 12),
    ),
    "classroom": (
        need("blackboard | desk"), need("school_desks", 1.5, 36), add("globe"), add("low_bookcase", 20, 3),
        add("notice_board", 25, 2), add("picture", 16, 4),
    ),
    "nave": (
        need("high altar | altar | lectern"), need("pews", 2, 120), add("candle_stand", 60, 6), fill("bust", 90, 4),
        HANGINGS,
    ),
    "cell": (
        need("cot", 10, 6), need("cell_bars"), need("toilet", sets=NEW), need("shackles", sets=OLD), add("bucket"),
        add("loose_straw", sets=OLD), add("stool"),
    ),
    "stable": (
        need("horse_stall", 7, 24), need("hay_stack", 12, 12), need("saddle_rack", 30, 4), add("trough", 30, 4),
        fill("hay_stacks", 70, 8), add("harness", 16, 4), add("bucket", 20, 3), add("sacks", 40, 3),
        add("loose_straw", 16, 6),
    ),
    "corridor": (
        need("console_table | picture", 36, 4), add("runners", 1, 16, _HOMELY), fill("settle", 30, 4),
        fill("low shelves", 44, 3), fill("seating", 70, 2), PLANTS, add("picture", 8, 12), CURTAINS,
    ),
    "stair": (add("picture", 12, 2), add("console_table | potted_plant")),
    "garage": (need("workbench"), need("storage_shelves", 14, 4), add("barrel", 30, 2), add("crate_stack", 30, 2)),
}  # fmt: skip

# The living room of a home that has no other.
BEDSIT: Recipe = (
    HEARTH, need("side bed | single_bed"), need("wall supper | supper"), add("cooker"), add("chest"),
    add("dresser | wall_shelf"), add("rug | mat"), *_HOME,
)  # fmt: skip
SINGLE_BEDROOM: Recipe = (need("single_bed | side bed", 16, 3), *RECIPES["bedroom"][1:])

_GRAND_ROOMS = ("hall", "living room", "dining room", "library", "bar", "nave")


def lamps_of(kind: str) -> Step:
    standing = "candle_stand" if kind == "nave" else "floor_lamp"
    return need("chandelier | " * (kind in _GRAND_ROOMS) + f"pendant_lamp | ceiling_lamp | sconce | {standing}", 22, 16)
