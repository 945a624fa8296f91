"""What stands or hangs in a room. `engine.furnishing.recipes` says which rooms have each, and where.

An item's origin is the middle of its foot, and it faces +x. It has one size in every set and on every grid.
"""

from dataclasses import dataclass
from typing import Any, Literal

from .piece_class import PieceClass, Tag

Mount = Literal["floor", "wall", "ceiling"]

_FIRST_ID = 35_000_000
_POINT = (20, 20, 20)
WALL_GAP = 0.06  # metres behind what stands by a wall, for skirting and panelling
RUG = 0.0075  # metres thick: furniture stands in a rug, and people walk over it


@dataclass(frozen=True)
class Furniture(PieceClass):
    size: tuple[float, float, float] = (0, 0, 0)  # metres of depth, width and height, with what stands on it
    mount: Mount = "floor"
    level: float = 0.0  # metres from the floor to its foot
    minor: bool = False  # it has no collision, and no mesh in low detail
    light: tuple[float, float] | None = None  # the height of its flame or bulb above its foot, and its watts
    flue: bool = False  # it is stretched up to the ceiling
    powered: bool = False  # only the modern and science-fiction sets have it
    phrases: tuple[str, ...] = ()  # what a note may call it


def _item(
    number: int, builder: str, depth: float, width: float, height: float, also: str = "", **rest: Any
) -> Furniture:
    """It is named after its builder. One that is `varied` has a second look, or with 2, four looks."""
    name, variants = builder.partition(".")[2], ("other", "shifted")[: rest.pop("varied", 0)]
    return Furniture(
        name, _FIRST_ID + 1000 * number, Tag.DRESSING | Tag.FURNITURE, "floor", _POINT, (), (), f"furniture.{builder}",
        variants, rigid=True, size=(depth, width, height),
        phrases=(name.replace("_", " "), *filter(None, also.split(", "))), **rest,
    )  # fmt: skip


def _hung(level: float, minor: bool = True) -> dict[str, Any]:
    return {"mount": "wall", "level": level, "minor": minor}


FURNITURE: tuple[Furniture, ...] = (
    # Seats
    _item(1, "seats.chair", 0.46, 0.46, 0.98, "dining chair, seat"),
    _item(2, "seats.armchair", 0.8, 0.8, 1.0, "easy chair"),
    _item(3, "seats.sofa", 0.85, 1.9, 1.0, "couch, settee, settle"),
    _item(4, "seats.stool", 0.38, 0.38, 0.48),
    _item(5, "seats.bar_stool", 0.38, 0.38, 0.76),
    _item(6, "seats.plain_bench", 0.38, 1.4, 0.5, "bench"),
    _item(7, "seats.pew", 0.58, 2.0, 1.02),
    _item(8, "seats.desk_chair", 0.56, 0.56, 1.02, "office chair"),
    _item(9, "seats.throne", 1.4, 1.6, 2.25),
    _item(10, "seats.theatre_seats", 0.62, 2.2, 1.0),
    _item(11, "seats.floor_cushion", 0.55, 0.55, 0.14, "cushion", minor=True),
    # Tables
    _item(20, "tables.dining_table", 0.9, 1.6, 1.15, "table"),
    _item(21, "tables.small_table", 0.8, 0.8, 1.1),
    _item(22, "tables.long_table", 0.95, 2.9, 1.15, "banquet table"),
    _item(23, "tables.drinking_table", 0.8, 0.8, 1.1, "bar table, round table"),
    _item(24, "tables.coffee_table", 0.5, 0.95, 0.65),
    _item(25, "tables.side_table", 0.4, 0.4, 1.05, "bedside table, nightstand", light=(0.85, 4)),
    _item(26, "tables.console_table", 0.34, 0.95, 1.2, "hall table"),
    _item(27, "desks.desk", 0.62, 1.25, 1.2, "writing desk"),
    _item(28, "desks.office_desk", 0.68, 1.35, 1.22, "workstation, computer"),
    _item(29, "desks.reading_table", 0.9, 1.7, 1.2),
    _item(30, "desks.school_desk", 0.9, 1.05, 0.82),
    _item(31, "desks.reception_desk", 0.65, 1.8, 1.24),
    # Beds
    _item(40, "beds.double_bed", 2.02, 1.45, 1.15, "bed", varied=True),
    _item(41, "beds.single_bed", 1.98, 0.92, 1.15, varied=True),
    _item(42, "beds.four_poster", 2.1, 1.55, 2.15, "four-poster, canopy bed"),
    _item(43, "beds.bunk_bed", 1.98, 0.92, 1.85, "bunk"),
    _item(44, "beds.hospital_bed", 2.08, 0.98, 1.15),
    _item(45, "beds.drip_stand", 0.36, 0.36, 1.8, minor=True),
    _item(46, "beds.cot", 0.72, 1.9, 0.6),
    # Cupboards and shelves
    _item(50, "cupboards.wardrobe", 0.54, 1.0, 1.98, "closet, cupboard"),
    _item(51, "cupboards.drawers", 0.44, 0.85, 1.2, "chest of drawers"),
    _item(52, "cupboards.chest", 0.44, 0.85, 0.54, "trunk"),
    _item(53, "cupboards.dresser", 0.44, 1.1, 1.98, "china cabinet"),
    _item(54, "cupboards.sideboard", 0.44, 1.3, 1.22),
    _item(55, "cupboards.filing_cabinet", 0.5, 0.9, 1.24),
    _item(56, "cupboards.television", 0.38, 1.25, 1.24, "tv, telly", powered=True),
    _item(57, "shelves.bookcase", 0.32, 0.95, 2.08, "bookshelf, bookshelves, shelf, shelves", varied=True),
    _item(58, "shelves.low_bookcase", 0.32, 0.95, 0.9),
    _item(59, "shelves.book_stack", 0.6, 1.9, 2.08),
    _item(60, "shelves.storage_shelves", 0.42, 1.1, 1.95, "shelving"),
    _item(61, "shelves.pallet_rack", 1.0, 2.3, 2.9, "rack"),
    _item(62, "shelves.wall_shelf", 0.2, 0.75, 0.4, **_hung(1.4)),
    _item(63, "stores.barrel", 0.6, 0.6, 0.86),
    _item(64, "stores.crate_stack", 0.7, 0.95, 1.2, "crate, box, boxes", varied=True),
    _item(65, "stores.sacks", 0.55, 0.9, 0.7, "sack"),
    _item(66, "stores.bucket", 0.32, 0.32, 0.34, minor=True),
    # Kitchens and bathrooms
    _item(70, "kitchens.counter", 0.6, 0.7, 1.2, "worktop", varied=True),
    _item(71, "kitchens.sink", 0.6, 0.85, 1.2),
    _item(72, "kitchens.cooker", 0.6, 0.75, 1.2, "oven, range"),
    _item(73, "kitchens.cooker_hood", 0.48, 0.75, 0.7, **_hung(1.5)),
    _item(74, "kitchens.fridge", 0.6, 0.62, 1.8, "refrigerator", powered=True),
    _item(75, "kitchens.wall_cupboard", 0.32, 0.7, 0.7, **_hung(1.45)),
    _item(76, "kitchens.pot_rack", 0.14, 0.8, 0.62, "pans", **_hung(1.35)),
    _item(77, "kitchens.work_table", 0.7, 1.1, 1.15, "kitchen table"),
    _item(80, "bathrooms.bathtub", 0.76, 1.6, 0.9, "bath, tub"),
    _item(81, "bathrooms.toilet", 0.68, 0.48, 0.88, "lavatory, privy"),
    _item(82, "bathrooms.basin", 0.46, 0.64, 1.15, "washbasin, washstand"),
    _item(83, "bathrooms.shower", 0.86, 0.86, 2.1),
    _item(84, "bathrooms.towel_rail", 0.1, 0.6, 0.58, "towel", **_hung(1.1)),
    _item(85, "bathrooms.cubicle", 1.35, 0.92, 1.95, "toilet stall"),
    # Fires and lamps
    _item(90, "fires.fireplace", 0.5, 1.4, 1.56, "hearth, fire", light=(0.45, 12)),
    _item(91, "fires.chimney_breast", 0.3, 1.15, 1.0, flue=True, **_hung(1.21, minor=False)),
    _item(92, "fires.stove", 0.55, 0.55, 1.0, "wood burner"),
    _item(93, "fires.stovepipe", 0.16, 0.16, 1.0, flue=True, level=1.0, minor=True),
    _item(94, "fires.fire_pit", 1.0, 1.7, 1.3, light=(0.6, 30)),
    _item(95, "fires.brazier", 0.5, 0.5, 1.2, light=(1.3, 15)),
    _item(100, "lamps.ceiling_lamp", 0.44, 0.44, 0.2, mount="ceiling", minor=True, light=(-0.12, 30)),
    _item(101, "lamps.pendant_lamp", 0.46, 0.46, 0.48, "pendant", mount="ceiling", minor=True, light=(-0.1, 35)),
    _item(102, "lamps.chandelier", 0.95, 0.95, 0.85, mount="ceiling", minor=True, light=(-0.1, 70)),
    _item(103, "lamps.sconce", 0.2, 0.2, 0.4, "wall light, torch", light=(0.5, 15), **_hung(1.7)),
    _item(104, "lamps.floor_lamp", 0.4, 0.4, 1.6, "lamp, light", minor=True, light=(1.7, 18)),
    _item(105, "lamps.candle_stand", 0.4, 0.4, 1.6, "candle, candelabra", minor=True, light=(1.7, 12)),
    # Shops, bars and galleries
    _item(110, "trade.bar_counter", 0.58, 1.9, 1.42, "bar"),
    _item(111, "trade.back_bar", 0.36, 1.9, 2.1, "bottles"),
    _item(112, "trade.kegs", 0.65, 1.15, 1.2, "keg, cask"),
    _item(113, "trade.shop_counter", 0.58, 1.45, 1.3, "till"),
    _item(114, "trade.shop_shelves", 0.4, 1.15, 2.0, varied=True),
    _item(115, "trade.shop_island", 0.75, 1.4, 1.24),
    _item(116, "trade.produce_stand", 0.7, 1.2, 1.2),
    _item(117, "trade.display_case", 0.65, 1.1, 1.5, "exhibit"),
    _item(118, "trade.bust", 0.45, 0.45, 1.75, "statue, sculpture"),
    # Work
    _item(120, "workshops.workbench", 0.68, 1.6, 1.15),
    _item(121, "workshops.tool_board", 0.08, 1.3, 0.8, "tools", **_hung(1.2)),
    _item(122, "workshops.sawhorses", 0.55, 1.4, 0.95, "sawhorse"),
    _item(123, "workshops.smiths_forge", 0.95, 1.3, 2.25, "forge", light=(1.1, 20)),
    _item(124, "workshops.smiths_anvil", 0.45, 0.75, 0.9, "anvil"),
    _item(125, "workshops.grindstone", 0.55, 0.9, 1.05),
    _item(126, "workshops.millstones", 1.5, 1.5, 1.9, "millstone"),
    _item(127, "workshops.machine", 0.8, 1.7, 1.6, "lathe"),
    _item(128, "workshops.potting_bench", 0.6, 1.4, 1.24),
    _item(129, "workshops.spyglass", 1.2, 0.8, 1.9, "telescope"),
    _item(130, "desks.blackboard", 0.08, 1.9, 1.1, "whiteboard, chalkboard", **_hung(1.1)),
    _item(131, "desks.notice_board", 0.04, 1.0, 0.7, **_hung(1.3)),
    _item(132, "desks.globe", 0.5, 0.5, 1.1),
    # Worship and the stage
    _item(140, "worship.altar", 1.3, 1.9, 2.25, light=(1.6, 10)),
    _item(141, "worship.lectern", 0.5, 0.55, 1.24, "pulpit"),
    _item(142, "worship.mihrab", 0.3, 1.6, 2.3),
    _item(143, "worship.minbar", 1.8, 0.75, 2.3),
    _item(144, "worship.prayer_carpet", 1.15, 2.1, RUG, "prayer mat", minor=True),
    _item(145, "worship.idol", 1.3, 1.5, 2.25),
    _item(146, "worship.sarcophagus", 2.1, 0.95, 1.15, "coffin"),
    _item(147, "worship.stage", 2.2, 4.4, 3.1),
    _item(148, "worship.great_stage", 3.96, 7.92, 5.58),
    # Cells and stables
    _item(150, "pens.cell_bars", 1.15, 0.08, 2.2, "bars"),
    _item(151, "pens.shackles", 0.08, 0.7, 0.8, "chains", **_hung(1.1)),
    _item(152, "pens.horse_stall", 1.9, 1.5, 1.75, "stall"),
    _item(153, "pens.trough", 0.48, 1.2, 0.55, "manger"),
    _item(154, "pens.hay_stack", 0.55, 1.0, 1.0, "hay, hay bale, bale"),
    _item(155, "pens.saddle_rack", 0.6, 0.8, 1.2, "saddle"),
    _item(156, "pens.harness", 0.1, 0.9, 0.85, "tack", **_hung(1.2)),
    _item(157, "pens.loose_straw", 0.9, 1.2, RUG, "straw", minor=True),
    # What makes a room lived in
    _item(160, "ornaments.rug", 1.5, 2.1, RUG, "carpet", minor=True, varied=True),
    _item(161, "ornaments.mat", 0.6, 1.0, RUG, minor=True),
    _item(162, "ornaments.runner", 2.2, 0.8, RUG, minor=True),
    _item(163, "ornaments.picture", 0.04, 0.75, 0.58, "painting", varied=2, **_hung(1.35)),
    _item(164, "ornaments.mirror", 0.04, 0.52, 0.72, **_hung(1.25)),
    _item(165, "ornaments.tapestry", 0.05, 0.9, 1.3, "wall hanging", **_hung(1.1)),
    _item(166, "ornaments.curtains", 0.09, 1.5, 1.5, "curtain", **_hung(0.8)),
    _item(167, "ornaments.blind", 0.09, 1.2, 0.32, **_hung(2.0)),
    _item(168, "ornaments.potted_plant", 0.5, 0.5, 1.2, "plant", minor=True),
    _item(169, "ornaments.coat_stand", 0.5, 0.5, 1.82, "coat rack, hat stand"),
    _item(170, "ornaments.coat_hooks", 0.14, 0.85, 0.95, **_hung(1.1)),
    _item(171, "ornaments.tall_clock", 0.3, 0.46, 2.05, "grandfather clock, clock"),
)  # fmt: skip
ENTRIES = {entry.name: entry for entry in FURNITURE}
