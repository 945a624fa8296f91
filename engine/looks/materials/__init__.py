"""Every material. Each module here adds its `MATERIALS`, and may give some of them a `PALETTE` of usual colours."""

from importlib import import_module
from pkgutil import iter_modules

from .material import Material, Stain

__all__ = ["MATERIALS", "PALETTE", "Material", "Stain"]

_MODULES = [import_module(f".{module.name}", __name__) for module in iter_modules(__path__)]
MATERIALS: dict[str, Material] = {
    name: material for module in _MODULES for name, material in getattr(module, "MATERIALS", {}).items()
}
PALETTE: dict[str, tuple[str, ...]] = {
    name: colours for module in _MODULES for name, colours in getattr(module, "PALETTE", {}).items()
}
