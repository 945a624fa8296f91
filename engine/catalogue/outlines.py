"""The boxes, surfaces and slot roles that the catalogue's entries share."""

from .piece_class import Fill, PieceClass, Polygon, Tag

OUTER_WALLS = ("facade", "doorway", "balcony_site")
# The variants of any storey of wall, and those of a slope at a gable.
STOREY, VERGES = ("ground", "top", "corner", "eave"), ("left_verge", "right_verge")

WALL, LOW_WALL, RAIL = (20, 200, 200), (20, 200, 100), (20, 200, 50)
CUBE, LOW_CUBE, SLAB = (200, 200, 200), (200, 200, 100), (200, 200, 20)
LOWER, UPPER = (0, 0, -100), (0, 0, 100)
# The smallest cells, in metres, that a person can use them in.
DOORWAY, STAIRWELL = (0, 1.4, 2.3), (2.3, 2.3, 2.3)


def upright(*corners: tuple[int, int]) -> tuple[Polygon, ...]:
    return (tuple((0, y, z) for y, z in corners),)


def panel(y: int, z: int) -> tuple[Polygon, ...]:
    return upright((-y, -z), (y, -z), (y, z), (-y, z))


def incline(x: int, low: int, high: int) -> tuple[Polygon, ...]:
    return (((-x, -200, low), (x, -200, high), (x, 200, high), (-x, 200, low)),)


def folded(z: int, sides: int) -> tuple[Polygon, ...]:
    """Two triangles on the diagonal that falls toward (+x, +y): a hip or a valley."""
    top, bottom = (-200, -200, z), (200, 200, -z)
    return (top, (200, -200, sides), bottom), (top, bottom, (-200, 200, sides))


def halves(name: str) -> tuple[Fill, ...]:
    """A piece of half a storey's height lies in either half of its cell."""
    return Fill(f"low_{name}", offset=LOWER), Fill(f"upper_{name}", offset=UPPER)


def slopes_with(name: str, building_ids: tuple[int, int], builder: str) -> tuple[PieceClass, ...]:
    """A steep and a low class, which take the place of plain slopes and fill their slots."""
    return tuple(
        PieceClass(
            prefix + name, building_id, Tag.ROOF, "cell", box, incline(200, -box[2], box[2]), fills=fills,
            builder=builder, variants=("eave", "ridge", *VERGES), stand_ins=(f"{prefix}sloped_roof",),
        )
        for building_id, (prefix, box, fills) in zip(
            building_ids, (("", CUBE, (Fill("slope"),)), ("low_", LOW_CUBE, halves("slope"))), strict=True
        )
    )  # fmt: skip
