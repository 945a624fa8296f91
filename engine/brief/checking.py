"""Each fact of a building's brief, against what stands."""

from functools import cached_property

from ..building.file import Building
from ..building_types import TYPES
from ..errors import MansardError
from ..looks.wearing import look_finding
from ..massing import MAX_STOREYS
from .document import Brief
from .facts import Fact, Miss, counted, facts_of
from .look import style_of
from .measuring import storeys_of
from .sizes import LONGEST_SIDE, is_near, size_of
from .survey import Survey
from .traits import height_of

_ROOFTOP_PARTS = ("tower", "spire", "chimney", "battlements")
_UNCOUNTED_PARTS = ("arcade", "battlements")  # one is made of many pieces
_UNPAINTED = "in the kit's colour instead"

# Whether a fact holds, or None if that cannot be told; and what stands in its place.
Finding = tuple[bool | None, str]


def _compared(asked: object, built: object) -> Finding:
    return asked == built, f"{built} instead" if built else ""


class _Check:
    def __init__(self, building: Building, built_type: str | None) -> None:
        self.building, self.type, self.brief = building, built_type, building.brief or {}
        self.style = style_of(building.brief, building.kit)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.building, self.style)

    @property
    def storeys(self) -> int:
        return storeys_of(self.survey.cells, self.survey.towers, self.type)

    def _length(self, key: str, asked: float) -> Finding:
        built = self.survey.height if key == "height" else self.survey.extent[key == "depth"]
        at_limit = self.survey.cells.indoor.max() >= MAX_STOREYS if key == "height" else built >= LONGEST_SIDE
        return is_near(built, asked), f"{built:.1f} m{', the limit' if at_limit and built < asked else ' instead'}"

    def _plan(self, asked: str) -> Finding:
        built = self.survey.plan
        if built == "rectangle" and asked != built and is_near(*self.survey.extent):
            built = "square"
        return _compared(asked, built)

    def _part(self, asked: Brief) -> Finding:
        kind, count = asked["kind"], asked.get("count")
        if (standing := self.survey.parts(kind)) is None:
            return (False, _UNPAINTED) if "colour" in asked else (None, "")
        if kind == "tower" and self.type == "tower" and count != 0 and not standing:
            return asked.keys() <= {"kind", "count"} and count in (None, 1), ""
        side = None if asked.get("side") == "top" and kind in _ROOFTOP_PARTS else asked.get("side")
        there = [
            each for each in standing if side in (None, *each.sides) and asked.get("storey") in (None, each.storey)
        ]
        if count == 0 or not standing:
            return count == 0 and not there, ""
        if not there:
            return False, "elsewhere instead"
        if count and count != (1 if kind in _UNCOUNTED_PARTS else len(there)):
            return False, f"{len(there)} instead"
        if asked.get("shape", "square") != "square":
            return False, "square instead"
        return "colour" not in asked, _UNPAINTED

    def finding(self, fact: Fact) -> Finding:
        key, asked = fact
        match key.split("."):
            case ["type"]:
                return asked == self.type, self.type or ""
            case ["storeys"]:
                count = self.storeys
                return asked == count, f"{count}, the limit" if asked > count == MAX_STOREYS else f"{count} instead"
            case ["rise"]:
                return asked == height_of(self.storeys), f"{counted(self.storeys, 'storey')} instead"
            case ["size"] if "width" in self.brief and "depth" in self.brief:
                return True, ""  # the metres say what it means, and they are checked
            case ["size"]:
                return _compared(asked, size_of(self.survey.area, TYPES[self.type])) if self.type else (None, "")
            case ["width" | "depth" | "height"]:
                return self._length(key, asked)
            case ["plan"]:
                return self._plan(asked)
            case ["roof", "form"]:
                built = self.survey.roof_form
                return asked in (built, self.survey.traits["roof"]), f"{built} instead"
            case ["windows"]:
                return asked == (built := self.survey.traits["windows"]), f"{built} windows instead"
            case ["detail"]:
                return asked == self.survey.traits.get("design"), ""
            case ["style" | "kit"] | ["walls" | "roof", _]:
                return look_finding(self.building, key, asked)
            case ["parts", _]:
                return self._part(asked)
            case ["rooms", _]:
                return asked.get("count") == 0, ""  # no room has a purpose yet
            case ["outline"]:
                return None, ""
            case ["units"]:
                return None if self.type == "townhouse" else asked == 1, ""
        return False, ""


def not_built(building: Building, built_type: str | None) -> list[Miss]:
    """A type cannot be measured, so the caller says which one was built."""
    check, misses = _Check(building, built_type), []
    for fact in facts_of(check.brief):
        try:
            holds, instead = check.finding(fact)
        except MansardError:  # pieces that mark out no room
            holds, instead = None, ""
        if not holds:
            misses.append(Miss(fact, instead, holds is not None))
    return misses
