"""The types of building. Each module here that has a `TYPE` declares one."""

from importlib import import_module
from pkgutil import iter_modules

from .declaration import BuildingType

_MODULES = [import_module(f".{module.name}", __name__) for module in iter_modules(__path__)]
TYPES: dict[str, BuildingType] = {module.TYPE.name: module.TYPE for module in _MODULES if hasattr(module, "TYPE")}
