"""What a material says. Lengths are in metres, and colours in sRGB hex."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

# The geometry that builders give to a wall or roof of a material.
Relief = Literal["", "masonry", "framed", "boarded", "logs", "curtain", "lapped", "rolls", "seams", "thatch", "turf"]


class Stain(NamedTuple):
    colour: str
    amount: float  # from 0 to 1
    where: Literal["patches", "streaks", "joints", "specks", "all"] = "patches"


@dataclass(frozen=True)
class Material:
    colour: str  # that of its units, on average
    pattern: str = ""  # a painter in `primitives_library.patterns`; none leaves the colour flat
    spread: float = 0.0  # how much the colour varies, as a share of it
    unit: tuple[float, float] | None = None  # the length and height of a brick, tile or board, with its joint
    joint: str = "000000"
    joint_width: float = 0.012
    bonded: bool = True  # every other course is shifted by half a unit
    ragged: float = 0.0  # how much the units' sizes vary, as a share of them
    roughness: float = 0.85
    metallic: float = 0.0
    alpha: float = 1.0
    emission: float = 0.0  # the strength of the light that it gives, in its own colour
    span: float = 1.0  # about how much its texture covers
    family: str = ""  # what a brief calls it
    relief: Relief = ""
    stains: tuple[Stain, ...] = ()

    @property
    def has_bond(self) -> bool:
        """Whether it is laid in bricks or stones, which the eye would know again in the next bay."""
        return self.pattern in ("coursed", "veined")

    def painted(self, colour: str) -> "Material":
        """Its joints stay as much darker than the rest as they were. Pale mortar stays mortar."""
        if colour == self.colour:
            return self
        own, joint, new = (sum(bytes.fromhex(each)) for each in (self.colour, self.joint, colour))
        if joint > max(own, new):
            return replace(self, colour=colour)
        contrast = joint / own if joint < own else 0.85
        shaded = bytes(round(channel * contrast) for channel in bytes.fromhex(colour))
        return replace(self, colour=colour, joint=shaded.hex())

    def stained(self, *stains: Stain) -> "Material":
        return replace(self, stains=self.stains + stains)
