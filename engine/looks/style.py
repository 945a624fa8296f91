"""What a style says. Lengths are in metres, for a storey of `USUAL_STOREY`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from .interiors import PERIOD, Interior
from .materials import MATERIALS, Material
from .palettes import USUAL_PALETTE, Coat, coats_in

USUAL_STOREY = 3.0


def growth_of(storey: float) -> float:
    """How much larger than in a house the parts of a storey of this height are drawn."""
    return float(max(1.0, storey / USUAL_STOREY) ** 0.9)


Glazing = Literal["casement", "sash", "leaded", "tracery", "lattice", "plain", "port"]
Leaf = Literal["panelled", "ledged", "glazed", "latticed", "sliding", "flush"]
Railing = Literal["balusters", "bars", "pickets", "crossed", "fret", "pipes", "glass", "parapet", "merlons"]


@dataclass(frozen=True)
class Opening:
    """A hole in a wall; for a door, its clear size. It grows with a taller storey, and shrinks to fit its wall."""

    width: float
    height: float
    sill: float = 0.0  # above the floor
    arch: float = 0.0  # how much of the height is the head's curve
    pointed: bool = False
    panes: tuple[int, int] = (2, 3)  # across and up
    horseshoe: bool = False  # the arch swells out beyond the jambs

    def formed(self, form: str, widest: float = 1.1) -> "Opening":
        """With the head that a brief asks for: "pointed" or "arched"."""
        pointed = form == "pointed"
        if not form or (self.arch > 0.4 and (self.pointed or not pointed)):
            return self
        width = min(self.width, widest)
        arch = width * (0.75 if pointed else 0.5)
        return replace(self, width=width, height=max(self.height + arch / 3, 1.5), arch=arch, pointed=pointed)


def _unpainted(wall: str) -> Coat:
    """The inner face of a wall of this material, where nothing lines it."""
    family = MATERIALS[wall].family
    if family in ("planks", "logs"):
        return Coat("weatherboards" if wall == "siding" else wall, "a58459")
    is_sound = family in ("stone", "marble", "brick", "concrete", "metal", "adobe")
    return Coat(wall, MATERIALS[wall].colour) if is_sound else Coat("stucco", "ddd5c2")


@dataclass(frozen=True)
class Style:
    name: str
    phrases: tuple[str, ...]  # in lower case: what a prompt may call it
    materials: dict[str, str] = field(default_factory=dict)  # its palette, where that differs from `USUAL_PALETTE`

    # Openings
    window: Opening = Opening(0.9, 1.25, 0.9)
    ground_window: Opening | None = None  # where it differs from `window`
    door: Opening = Opening(1.0, 2.1)
    inner_door: Opening = Opening(1.0, 2.05)
    gate: Opening = Opening(2.4, 2.3)
    surround: float = 0.11  # the width of the trim round an opening
    hood: Literal["", "cornice", "pediment", "drip", "voussoirs", "striped", "lintel", "crest", "box", "neon"] = ""
    glazing: Glazing = "casement"
    leaf: Leaf = "ledged"  # of doors and gates
    french_doors: bool = True  # a door to a balcony is glazed

    # Walls
    bays: Literal["", "pilasters", "piers", "shafts", "fins", "ribs", "conduits"] = ""  # what stands between them
    string: Literal["", "band", "slab", "glow"] = ""  # between storeys
    cornice: Literal["", "moulded", "dentils", "brackets", "corbels", "slab", "beams", "bracket sets"] = ""
    framing: Literal["braced", "curved", "railed"] = "braced"  # of walls whose material is framed
    quoins: bool = False  # on plaster and brick too, and not only on stone
    striped: bool = False  # a band of the accent colour runs round each storey
    lined: bool = True  # indoors, with plaster
    interior: Interior = PERIOD
    railing: Railing = "balusters"
    merlons: Literal["square", "moulded", "pointed", "stepped", "tiled", "battered"] = "square"
    column: Literal["classical", "clustered", "turned", "round", "post", "square", "steel", "strut"] = "classical"

    # Roofs
    overhang: float = 0.35  # of the eaves, beyond the wall
    flared: bool = False  # the eaves are flatter than the rest
    eaves: Literal["plain", "rafters", "gutter"] = "plain"
    verge: Literal["coped", "plain", "carved", "crossed", "raking", "stepped", "curved"] = "plain"
    ridge: Literal["plain", "cresting", "curled", "horned"] = "plain"
    spire: float = 1.0  # how much taller than its class a tower's pyramid is drawn

    # Habits
    based: float = 0.0  # the chance that the ground storey is of the palette's base
    # Drawn on roofs and walls, for a building that has none as pieces or dressing of their own.
    chimneys: bool = False
    shutters: bool = False
    arrow_slits: bool = False
    detailed: bool = True

    # What a finish puts on it.
    worn: Mapping[str, str] = field(default_factory=dict)  # keys of `MATERIALS`, by role
    colours: Mapping[str, str] = field(default_factory=dict)
    window_form: str = ""  # as a brief names it
    door_form: str = ""
    coarse: int = 0  # in a large building, 1 has plainer leaves, 2 wider leading and courses, and 3 is `spare`
    door_storeys: int = 1  # that a leaf reaches through
    # The forms of a wall's inner faces, at -x and +x; or of the under and upper faces of a slab or roof.
    behind: str = ""
    ahead: str = ""
    eaves_drop: float = 0.0  # from a roof piece's middle, where it closes off the room below
    lettering: str = ""
    conditions: tuple[tuple[str, float], ...] = ()

    @property
    def spare(self) -> bool:
        """Whether its small parts are flatter and further apart, for a large house to keep to its budget."""
        return self.coarse > 2

    @property
    def framed(self) -> bool:
        """Whether its walls have posts and rails."""
        walls = MATERIALS[self.material_name("wall")]
        return walls.relief == "framed" or (self.framing == "railed" and walls.family in ("plaster", "planks"))

    def coats(self, role: str) -> tuple[Coat, ...]:
        """What the role may wear, on these walls. Any key of `MATERIALS` is a role too.

        A palette that has "any" gives that to every role that it does not list.
        """
        if "any" in self.materials:
            return coats_in(self.materials.get(role, self.materials["any"]))
        if role == "bare":
            return (_unpainted(self.material_name("wall")),)
        if role in self.interior.palette:
            return coats_in(self.materials.get(role) or self.interior.palette[role])
        if role != "wall":
            on_walls = f"{role} on {MATERIALS[self.material_name('wall')].family}"
            if listed := self.materials.get(on_walls) or USUAL_PALETTE.get(on_walls):
                return coats_in(listed)
        return coats_in(self.materials.get(role) or USUAL_PALETTE.get(role, role))

    def material_name(self, role: str) -> str:
        return self.worn.get(role) or self.coats(role)[0].material

    @cached_property
    def _painted(self) -> dict[str, Material]:
        """Builders ask again for each solid."""
        return {}

    def material(self, role: str) -> Material:
        if role not in self._painted:
            material = MATERIALS[self.material_name(role)]
            own = material.colour if role in self.worn else self.coats(role)[0].colour
            self._painted[role] = material.painted(self.colours.get(role, own))
        return self._painted[role]

    def but(self, name: str, phrases: tuple[str, ...], materials: dict[str, str] | None = None, **rest: Any) -> "Style":
        """Another style, which differs from this one only as given."""
        return replace(self, name=name, phrases=phrases, materials=self.materials | (materials or {}), **rest)
