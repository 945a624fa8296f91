"""Each fact of a building's brief, against what stands."""

from collections import Counter
from functools import cached_property

from ..building.file import Building
from ..building_types import TYPES
from ..catalogue import IS_WALL
from ..errors import MansardError
from ..looks.wearing import look_finding
from ..massing import MAX_STOREYS
from ..rooms.finding import room_counts
from ..shaping.shown import shapes_shown
from .checking_parts import Finding, PartCheck
from .document import Brief, wants
from .facts import Fact, Miss, counted, facts_of
from .ground import bounds_of, ground_of
from .measuring import measure_shape
from .roles import BODY, CORE, OVERHANG, with_role
from .sizes import LONGEST_SIDE, LOW, STEEP, is_near, size_of
from .standing import houses_in_a_row
from .substitutes import as_built
from .traits import height_of
from .vocabulary import SETTINGS

_ADDED_TO_A_PLAN = ("wing", "courtyard", "gateway", "garage")


def _compared(asked: object, built: object) -> Finding:
    return asked == built, f"{built} instead" if built else ""


class _Check(PartCheck):
    @cached_property
    def rooms(self) -> Counter[str]:
        return room_counts(self.building)

    def _length(self, key: str, asked: float) -> Finding:
        built = self.survey.height if key == "height" else self.survey.extent[key == "depth"]
        at_limit = self.survey.cells.indoor.max() >= MAX_STOREYS if key == "height" else built >= LONGEST_SIDE
        return is_near(built, asked), f"{built:.1f} m{', the limit' if at_limit and built < asked else ' instead'}"

    def _plan(self, asked: str) -> Finding:
        survey, blocks = self.survey, self.survey.blocks
        core = with_role(blocks, *CORE)
        cloisters = [each for each in core if each.storeys < blocks[0].storeys and asked != "ring"]
        lower = [each for each in with_role(blocks, "wing") if each.storeys < blocks[0].storeys] + cloisters
        added = ground_of(*lower) - ground_of(*(each for each in with_role(blocks, *BODY) if each not in lower))
        plans = survey.plans(added if wants(self.brief, *_ADDED_TO_A_PLAN) else frozenset())
        if "ring" in plans:  # as it is from outside
            plans.append("rectangle")
        x0, x1, y0, y1 = bounds_of(ground_of(*with_role(blocks, *BODY)))
        is_square = is_near(*survey.extent) or (
            x1 - x0 == y1 - y0 and is_near(survey.grid.columns[0], survey.grid.rows[0])
        )
        plans = ["square"] * ("rectangle" in plans and is_square) + plans
        return asked in plans, f"{plans[0]} instead" if plans[0] else ""

    def _proportion(self, asked: str) -> Finding:
        """Tall and low are so for the type. Each house of a row counts by itself."""
        (width, depth), usual = self.survey.extent, TYPES[self.type].storeys if self.type else (2,)
        width /= self.brief.get("units", 1)
        return {
            "tall": self.survey.storeys >= max(usual) or self.survey.height > min(width, depth),
            "low": self.survey.storeys <= min(usual),
            "narrow": width < 0.85 * depth or 2 * width < self.survey.height,
            "long": max(width, depth) > 1.8 * min(width, depth),
        }[asked], ""

    def _room(self, asked: Brief) -> Finding:
        """Each house of a row has them."""
        found, count = self.rooms[asked["kind"]], asked.get("count")
        if count is None:
            return found > 0, ""
        count *= self.brief.get("units", 1)
        is_cramped = found < count and bool(self.brief.keys() & {"width", "depth"})
        return found == count, f"{found} instead{', in that size' * is_cramped}"

    def finding(self, fact: Fact) -> Finding:
        key, asked = fact
        match key.split("."):
            case ["type"]:
                return _compared(asked, self.type and TYPES[self.type].main_type)
            case ["subtype"]:
                return _compared(asked, self.type)
            case ["storeys"]:
                count = self.survey.storeys
                return asked == count, f"{count}, the limit" if asked > count == MAX_STOREYS else f"{count} instead"
            case ["base_storeys"]:
                main, *others = self.survey.blocks
                return any(each.storeys == asked and ground_of(each) > ground_of(main) for each in others), ""
            case ["rise"]:
                return asked == height_of(int(self.survey.storeys)), f"{counted(self.survey.storeys, 'storey')} instead"
            case ["size"] if self.brief.keys() & {"width", "depth"}:
                return True, ""  # the metres say what it means, and they are checked
            case ["size"]:
                return _compared(asked, size_of(self.survey.area, TYPES[self.type])) if self.type else (None, "")
            case ["width" | "depth" | "height"]:
                return self._length(key, asked)
            case ["proportions"]:
                return self._proportion(asked)
            case ["plan"]:
                return self._plan(asked)
            case ["units"]:
                return _compared(asked, houses_in_a_row(self.survey))
            case ["roof", "form"] if asked == "none":
                return "roofless" in self.conditions, ""
            case ["roof", "form"]:
                forms = self.survey.roof_forms()
                return asked in forms, f"{forms[0]} instead"
            case ["stance"] | ["roof", "stance"]:
                return any(
                    ("sagging" if asked == "sagging" else "swayed") in each for each in shapes_shown(self.building)
                ), ""
            case ["profile"] if asked == "stepped":
                return bool(with_role(self.survey.blocks, "tier")), ""
            case ["profile"] if asked == "flared":
                return bool(with_role(self.survey.blocks, OVERHANG)), ""
            case ["profile"] if asked == "rounded":
                return self.survey.shape_of(self.survey.blocks[0]) == "round", ""
            case ["profile"]:
                return asked in self.survey.shapes(self.survey.blocks[0], IS_WALL, 0), ""
            case ["theme"]:
                return True, ""  # it only fills what is left open
            case ["roof", "pitch"]:
                pitch = self.survey.blocks[0].pitch
                return (pitch >= STEEP if asked == "steep" else 0 < pitch <= LOW), f"{pitch} degrees instead"
            case ["setting"]:
                is_named = self.brief.keys() & {"style", "kit", "theme"}
                return bool(is_named) or self.building.kit in SETTINGS[
                    asked
                ].styles, f"the {self.building.kit} kit instead"
            case ["windows"]:
                return asked == (built := self.survey.windows), f"{built} windows instead"
            case ["detail"]:
                return asked == measure_shape(self.survey.massing).get("design"), ""
            case ["style" | "kit"] | ["walls" | "roof", _]:
                return look_finding(self.building, key, asked)
            case ["condition"]:
                return asked in self.conditions, ""
            case ["parts", _]:
                return self.part(as_built(asked, self.brief, self.type))
            case ["rooms", _]:
                return self._room(asked)
        return None, ""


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
