"""What a condition does to materials."""

from typing import TYPE_CHECKING

from ..looks.materials import Material

if TYPE_CHECKING:
    from ..looks.finish import Finish


def weathered(material: Material, role: str, finish: "Finish") -> Material:
    return material
