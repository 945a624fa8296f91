"""The dressing that conditions bring. Each stands on the bottom of its box, and +x points away from the wall."""

from .piece_class import PieceClass, Place, Point, Tag


def _trace(name: str, number: int, half_extents: Point, rigid: bool = True, place: Place = "floor") -> PieceClass:
    return PieceClass(
        name, 33_000_000 + 1000 * number, Tag.DRESSING, place, half_extents, (), (), f"traces.{name}", rigid=rigid
    )


TRACES: tuple[PieceClass, ...] = (
    _trace("rubble_heap", 1, (170, 170, 60)),
    _trace("dry_weeds", 2, (60, 60, 60)),
    _trace("long_grass", 3, (80, 80, 50)),
    _trace("wild_bush", 4, (110, 110, 100)),
    _trace("litter", 5, (100, 100, 50)),
    _trace("snow_drift", 6, (200, 200, 50), rigid=False),
    _trace("trodden_snow", 7, (200, 200, 50), rigid=False),
    _trace("corner_drift", 8, (200, 200, 50), rigid=False),
    _trace("wall_lamp", 9, (20, 20, 60), place="side"),
    _trace("dead_tree", 10, (130, 130, 220)),
    _trace("string_lights", 11, (20, 200, 30), rigid=False, place="side"),
)
