"""The dressing that conditions bring. Each stands on the bottom of its box, and +x points away from the wall."""

from .piece_class import PieceClass, Place, Point, Tag


def _trace(builder: str, number: int, half_extents: Point, rigid: bool = True, place: Place = "floor") -> PieceClass:
    name = builder.partition(".")[2]
    return PieceClass(name, 33_000_000 + 1000 * number, Tag.DRESSING, place, half_extents, (), (), builder, rigid=rigid)


TRACES: tuple[PieceClass, ...] = (
    _trace("traces.rubble_heap", 1, (170, 170, 60)),
    _trace("traces.dry_weeds", 2, (60, 60, 60)),
    _trace("traces.long_grass", 3, (80, 80, 50)),
    _trace("traces.wild_bush", 4, (110, 110, 100)),
    _trace("traces.litter", 5, (100, 100, 50)),
    _trace("traces.dead_tree", 6, (130, 130, 220)),
    _trace("traces.snow_drift", 7, (200, 200, 50), rigid=False),
    _trace("traces.trodden_snow", 8, (200, 200, 50), rigid=False),
    _trace("traces.corner_drift", 9, (200, 200, 50), rigid=False),
    _trace("lamps.wall_lamp", 10, (20, 20, 60), place="side"),
    _trace("lamps.string_lights", 11, (20, 200, 30), rigid=False, place="side"),
    _trace("lamps.standing_lamp", 12, (50, 50, 140)),
)
