"""Roof pitches, which are set once the blocks have been sampled."""

from collections.abc import Sequence
from math import atan, degrees
from random import Random

from ..building_types import TYPES, styled
from ..building_types.declaration import BuildingType
from ..massing import Block
from .roofs import joined_roofs, span_of

# Degrees. Curved and broken roofs have proportions of their own, and only need a pitch that is not nought.
_BY_ROOF = {"shed": 13, "sawtooth": 28}
_STEEP, _TOWER_CONE, _TOWER_EXTRA, _CONE_EXTRA = 45, 62, 6, 10
_STEEPLE, _SPIRE = 75, 66  # on a place of worship, and elsewhere
_PORCH, _LEAN_TO = 22, 16
_HIGHEST_ROOF, _HIGHEST_HALL_ROOF = 6.0, 9.0  # metres from eaves to ridge


def _own_pitch(block: Block, usual: int, kind: BuildingType) -> int:
    form = block.roof.split("_")[0]
    if block.profile == "sloped" or (form == "shed" and "pitch" in kind.firm):
        return usual
    if form in _BY_ROOF:
        return _BY_ROOF[form]
    if form == "spire":
        return _STEEPLE if kind.family == "sacred" else _SPIRE
    if form == "conical" and (block.kind == "tower" or block.storeys > 2):
        return max(_TOWER_CONE, usual + _CONE_EXTRA) if usual >= _STEEP else _STEEP
    if block.kind == "tower" and usual >= _STEEP:
        return usual + _TOWER_EXTRA
    highest = _HIGHEST_HALL_ROOF if block.kind == "hall" else _HIGHEST_ROOF
    return min(usual, round(degrees(atan(highest / (span_of(block) * kind.bays[0] / 2)))))


def with_pitch(blocks: Sequence[Block], building_type: str, style: str | None, seed: int) -> tuple[Block, ...]:
    """Roofs that join take the pitch of the largest, or of one that has a pitch already, which it keeps."""
    kind = styled(building_type, style)
    usual = Random(f"{seed} pitch").choice(kind.pitch or styled(building_type, TYPES[building_type].styles[0]).pitch)
    pitches: dict[int, int] = {}
    for group in joined_roofs(blocks):
        largest = max((blocks[number] for number in group), key=lambda block: (block.pitch > 0, block.area))
        pitch = _own_pitch(largest, usual, kind)
        # A porch that stands against a wall must not climb over the windows above it.
        porches = [blocks[number] for number in group if blocks[number].kind == "porch"]
        if porches and largest.storeys < blocks[0].storeys:
            pitch = min(pitch, *(_LEAN_TO if each.roof.startswith("shed") else _PORCH for each in porches))
        pitches |= dict.fromkeys(group, largest.pitch or pitch)
    return tuple(block._replace(pitch=block.pitch or pitches.get(number, 0)) for number, block in enumerate(blocks))
