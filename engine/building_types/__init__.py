"""The types of building. Each `BuildingType` at the top level of a module here is one."""

from importlib import import_module
from pkgutil import iter_modules

from .declaration import BuildingType
from .styling import in_style

_MODULES = [import_module(f".{module.name}", __name__) for module in iter_modules(__path__)]
TYPES: dict[str, BuildingType] = {
    each.name: each for module in _MODULES for each in vars(module).values() if isinstance(each, BuildingType)
}
MAIN_TYPES = {name: kind for name, kind in TYPES.items() if not kind.parent}
SUBTYPES = {name: kind for name, kind in TYPES.items() if kind.parent}


def styled(name: str, style: str | None) -> BuildingType:
    """The type with the habits that it has in a style. A kit that is no style changes none."""
    return in_style(TYPES[name], style)
