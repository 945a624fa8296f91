"""The kit that a brief's building wears, and the style that its meshes are made from."""

from ..building_types import TYPES
from ..looks.finish import NO_FINISH, Finish
from ..looks.materials import MATERIALS
from ..looks.schemes import rules_for
from ..looks.style import Style
from ..looks.styles import STYLES
from .document import Brief, value_at
from .themes import completed
from .vocabulary import SETTINGS, THEMES
from .wishes import type_to_build

_NATIVE = {"adobe": "middle eastern", "logs": "nordic", "timber": "medieval", "lacquer": "east asian"}


def _has(kit: str, role: str, family: str) -> bool:
    return any(MATERIALS[coat.material].family == family for coat in STYLES[kit].coats(role))


def kit_of(brief: Brief, seed: int = 0) -> str:
    """If the brief names none, the seed chooses among the type's styles: those that build in its materials, if any."""
    if named := brief.get("kit") or brief.get("style"):
        return str(named)
    kind = TYPES[type_to_build(brief)]
    usual = list(kind.styles)
    if setting := SETTINGS.get(brief.get("setting", "")):
        usual = [kit for kit in usual if kit in setting.styles] or [setting.styles[0]]
    if (theme := THEMES.get(brief.get("theme", ""))) and theme.styles:
        suited = [kit for kit in theme.styles if not setting or kit in setting.styles]
        return (suited or theme.styles)[0]
    brief = completed(brief)
    for role, key in (("wall", "walls.material"), ("roof", "roof.material")):
        if family := value_at(brief, key):
            # Adobe or logs would be out of place in a style that lacks them, unless they are the type's own.
            is_foreign = role == "wall" and family in _NATIVE and family not in kind.walls and not setting
            native = [_NATIVE[family]] if is_foreign else []
            usual = [kit for kit in usual if _has(kit, role, family)] or native or usual
    return usual[seed % len(usual)]


def finish_of(brief: Brief | None, kit: str) -> Finish:
    """That of the whole building, with the style's first choice of all that the brief leaves open."""
    rules = rules_for(completed(brief), kit) if brief else []
    return Finish.from_json(rules[0]) if rules else NO_FINISH


def style_of(brief: Brief | None, kit: str | None) -> Style | None:
    """None for an artist's own kit."""
    return finish_of(brief, kit).on(STYLES[kit]) if kit and kit in STYLES else None
