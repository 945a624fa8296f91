"""Kits: a mesh for each piece class, with UVs, materials and textures, all made by this code. The results are CC0."""

from dataclasses import dataclass, replace
from functools import cached_property

from ..engine.building.grid import Size
from ..engine.conditions.damage import NO_DAMAGE, Damage
from ..engine.conditions.weathering import weathered
from ..engine.errors import MansardError
from ..engine.looks.finish import NO_FINISH, Finish
from ..engine.looks.materials import MATERIALS, Material
from ..engine.looks.style import Style
from ..engine.looks.styles import STYLES
from ..engine.shaping.bend import NO_BEND, Bend
from .bending import finished
from .builders import built
from .builders.mesh import Mesh
from .lightening import flattened, lightened

KIT_NAMES = tuple(STYLES)
HOUSE_CELL = Size(3.0, 3.0, 3.0)


@dataclass(frozen=True)
class Kit:
    name: str
    low_detail: bool = False
    finish: Finish = NO_FINISH

    def __post_init__(self) -> None:
        if self.name not in STYLES:
            raise MansardError(f"There is no kit called {self.name!r}; choose from {', '.join(KIT_NAMES)}")

    @cached_property
    def style(self) -> Style:
        style = self.finish.on(STYLES[self.name])
        return replace(style, detailed=False) if self.low_detail else style

    def material_name(self, role: str) -> str:
        return dict(self.finish.linings).get(role, "").partition(" ")[0] or self.style.material_name(role)

    def material(self, role: str) -> Material:
        name, _, colour = dict(self.finish.linings).get(role, "").partition(" ")
        return weathered(MATERIALS[name].painted(colour) if name else self.style.material(role), role, self.finish)

    def mesh(
        self,
        class_name: str,
        variant: int = 0,
        size: Size = HOUSE_CELL,
        bend: Bend = NO_BEND,
        damage: Damage = NO_DAMAGE,
    ) -> Mesh:
        """In metres and Blender's frame, about the centre of the class's box."""
        builder = built(self.style, class_name, variant, size, bend, damage)
        return finished(lightened(builder) if self.low_detail else flattened(builder) if self.style.spare else builder)
