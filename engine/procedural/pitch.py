"""Roof pitches, which are set once the blocks have been sampled."""

from collections.abc import Sequence
from math import atan, degrees
from random import Random

from ..building_types import TYPES, styled
from ..massing import Block
from ..massing.blocks import unmirrored

# Degrees. Curved and broken roofs have proportions of their own, and only need a pitch that is not nought.
_BY_ROOF = {"shed": 14, "sawtooth": 28, "spire": 75}
_TOWER_CONE, _STEEP = 62, 45
_PYRAMID, _PORCH = 50, 22
_HIGHEST_ROOF = 9.0  # metres from eaves to ridge


def _joined(one: Block, other: Block) -> bool:
    """Whether two roofs are one surface: they start from the same eaves, and overlap."""
    return one.storeys == other.storeys and any(
        a.x0 < b.x1 and b.x0 < a.x1 and a.y0 < b.y1 and b.y0 < a.y1 for a in one.copies() for b in unmirrored([other])
    )


def _own_pitch(block: Block, usual: int, bay: float, slender: bool) -> int:
    form = block.roof.split("_")[0]
    if block.profile == "sloped":
        return _PYRAMID
    if form in _BY_ROOF:
        return _BY_ROOF[form]
    if form == "conical" and slender:
        return max(usual, _TOWER_CONE if usual >= _STEEP else _STEEP)
    if block.kind == "tower" and usual >= _STEEP:
        return usual + 6
    across, along = block.x1 - block.x0, block.y1 - block.y0
    span = {"_x": along, "_y": across}.get(block.roof[-2:], min(across, along))
    return min(usual, round(degrees(atan(_HIGHEST_ROOF / (span * bay / 2)))))


def with_pitch(blocks: Sequence[Block], building_type: str, style: str | None, seed: int) -> tuple[Block, ...]:
    """Roofs that join share the lowest of their pitches. A block that has a pitch keeps it, and hands it on."""
    kind, rng = styled(building_type, style), Random(f"{seed} pitch")
    usual = rng.choice(kind.pitch or styled(building_type, TYPES[building_type].styles[0]).pitch)
    pitched = [number for number, block in enumerate(blocks) if block.roof != "flat"]
    groups: list[list[int]] = []
    for number in pitched:
        near = [group for group in groups if any(_joined(blocks[number], blocks[other]) for other in group)]
        groups = [*(group for group in groups if group not in near), [number, *(n for group in near for n in group)]]

    pitches: dict[int, int] = {}
    for group in groups:
        members = [blocks[number] for number in group]
        slender = all(block.kind == "tower" or block.storeys > 2 for block in members)
        pitch = min(_own_pitch(block, usual, kind.bays[0], slender) for block in members)
        # A lower roof that stands against a wall must not climb over the windows above it.
        if all(block.kind == "porch" and block.storeys < blocks[0].storeys for block in members):
            pitch = min(pitch, _PORCH)
        pitches |= dict.fromkeys(group, next((block.pitch for block in members if block.pitch), pitch))
    return tuple(block._replace(pitch=block.pitch or pitches.get(number, 0)) for number, block in enumerate(blocks))
