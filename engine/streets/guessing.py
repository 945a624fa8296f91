"""What a mapped building is, how high, and which way it faces, where its tags do not say."""

from collections import Counter
from random import Random
from typing import NamedTuple

import numpy as np

from ..brief.sizes import is_in_scale
from ..building_types import TYPES
from ..site.polygons import Segments
from .maps import Footprint, Nearby
from .plane import Box, to_segments
from .tags import METRES_PER_STOREY

TOUCHING = 0.5  # metres

_OUTHOUSE, _LARGEST_HOUSE, _SMALLEST_HALL = 36, 260, 400  # square metres
_OUTLOOK = np.array([1, 3, 6, 10, 15, 22])
_DISTRICT = 80.0
_LEAST_FRONT = 2.0


class Guess(NamedTuple):
    type: str
    storeys: int


def _sides(footprint: Footprint) -> Segments:
    return Segments.of(footprint.rings[:1])


def touches(one: Footprint, other: Footprint) -> bool:
    pairs = ((one, other), (other, one))
    return any(np.abs(to_segments(a.rings[0][:, None], *_sides(b))).min() < TOUCHING for a, b in pairs)


def _type(footprint: Footprint, is_attached: bool) -> str:
    """The tags' type if it is in scale: `building=residential` is said of bungalows and of slabs."""
    area, tagged, storeys = footprint.area, footprint.tags.type, footprint.tags.storeys or 0
    is_house = area <= _LARGEST_HOUSE and storeys <= 3
    if tagged and is_in_scale(area, TYPES[tagged]) and not (tagged == "apartment" and is_house and storeys < 3):
        return tagged
    if tagged and TYPES[tagged].family != "home":
        return tagged if area <= _LARGEST_HOUSE else "warehouse"
    if area < _OUTHOUSE and storeys < 2 and not tagged:
        return "shed"
    if is_house:
        return "townhouse" if is_attached and storeys > 2 else "house"
    if storeys > 14:
        return "skyscraper"
    return "warehouse" if storeys == 1 and area > _SMALLEST_HALL and not tagged else "apartment"


def guesses(nearby: Nearby) -> dict[Footprint, Guess]:
    """One with no height takes that of its like next door, or else of its like in the district, or else its type's."""
    attached = {
        each: [other for other in nearby.within(each, TOUCHING) if touches(each, other)] for each in nearby.footprints
    }
    types = {each: _type(each, bool(attached[each])) for each in nearby.footprints}
    found: dict[Footprint, Guess] = {}
    for each in sorted(nearby.footprints, key=lambda each: not each.tags.storeys):
        next_door = [found[other].storeys for other in attached[each] if other in found and types[other] == types[each]]
        district = nearby.within(each, _DISTRICT)
        around = [other.tags.storeys for other in district if types[other] == types[each]]
        seen = Counter(filter(None, next_door or around)).most_common(1)
        usual = Random(round(each.area)).choice(TYPES[types[each]].storeys[:3])
        # What is only large, among houses, is no block of flats.
        kinds = Counter(types[other] for other in district)
        if types[each] == "apartment" and each.tags.building != "apartments" and kinds["house"] > kinds["apartment"]:
            usual = 3 if each.tags.type else 2
        found[each] = Guess(types[each], each.tags.storeys or (seen[0][0] if seen else usual))
    return found


def eaves_of(footprint: Footprint, storeys: int, storey: float, is_pitched: bool) -> tuple[float, float | None]:
    """With the height of the ridge over them, if that is known. A height in the tags is to the top of the roof."""
    tags = footprint.tags
    if not tags.height:
        return storeys * storey, tags.roof_height or None
    roof = tags.roof_height
    if roof is None and is_pitched:
        breadth = 2 * footprint.area / np.abs(np.subtract(*_sides(footprint))).sum()
        roof = min(0.35 * tags.height, 0.7 * breadth)
    eaves = max(tags.height - (roof or 0), min(tags.height, 0.8 * METRES_PER_STOREY))
    return eaves, (tags.height - eaves) or None


def long_axis(footprint: Footprint) -> complex:
    runs = np.subtract(*_sides(footprint))
    box = Box.around(footprint.rings[0], complex(np.exp(1j * np.angle(runs[np.abs(runs).argmax()]))))
    return box.along * (1 if box.half.real >= box.half.imag else 1j)


def front_of(footprint: Footprint, neighbours: list[Footprint], road_points: np.ndarray) -> complex:
    """The way out of the free side that is nearest to a road or, on a map with no roads, has the longest outlook."""
    starts, ends = _sides(footprint)
    lengths, middles, outward = np.abs(ends - starts), (starts + ends) / 2, np.exp(1j * np.angle(ends - starts)) * -1j
    probes = (middles[:, None] + outward[:, None] * _OUTLOOK).ravel()
    blocked = np.any([_sides(each).contains(probes) for each in (footprint, *neighbours)], axis=0)
    outlook = np.where(blocked.reshape(-1, len(_OUTLOOK)), _OUTLOOK, 2 * _OUTLOOK[-1]).min(axis=1)
    merit = np.sqrt(lengths) * outlook
    if len(near := road_points[np.abs(road_points - middles.mean()) < _DISTRICT]):
        merit = np.where(
            outlook > _OUTLOOK[1], 1e3 - np.abs(near - (middles + 3 * outward)[:, None]).min(axis=1), merit
        )
    return complex(outward[(merit * (lengths >= min(_LEAST_FRONT, lengths.max()))).argmax()])
