"""Each part of a brief, against what stands."""

from functools import cached_property

from ..building.file import Building
from ..building_types import TYPES
from ..catalogue.props import is_countable
from ..conditions.finding import shown
from ..dressing.lettering import folded
from ..fittings.finding import form_of
from ..looks.wearing import part_wears
from .block_parts import BLOCK_PARTS, parts_among
from .document import Brief, least_of
from .ground import bounds_of, ground_of
from .qualities import has_quality
from .roles import BODY, OVERHANG, with_role
from .standing import Standing, standing
from .survey import Survey
from .vocabulary import PANE_FORMS

_UNCOUNTED_PARTS = (
    "arcade",
    "battlements",
    "stilts",
    "jetty",
    "fence",
    "shutters",
    "sails",
    "pipes",
    "grand stair",
)  # as one thing

# Whether a fact holds, or None if that cannot be told; and what stands in its place.
Finding = tuple[bool | None, str]


class PartCheck:
    def __init__(self, building: Building, built_type: str | None) -> None:
        self.building, self.type, self.brief = building, built_type, building.brief or {}

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.building)

    @cached_property
    def conditions(self) -> set[str]:
        return set(shown(self.building))

    def _standing(self, asked: Brief) -> list[Standing] | None:
        kind, survey = asked["kind"], self.survey
        found = standing(survey, kind, form_of(asked))
        is_the_tower = (
            kind == "tower" and self.type and TYPES[self.type].stacked and not asked.keys() & {"count", "side"}
        )
        if is_the_tower and not found:
            return [Standing(frozenset(), shape=survey.shape_of(survey.blocks[0]))]
        if kind == "courtyard" and asked.get("count") == 0 and self.brief.get("plan") in ("U", "H"):
            return [Standing(each.sides) for each in parts_among(survey.blocks, kind) if each.blocks]
        return found

    def _porch_sides(self) -> list[frozenset[str]]:
        """For each porch, those of the body that it lies beyond."""
        _, right, _, front = bounds_of(ground_of(*with_role(self.survey.blocks, *BODY)))
        edges = (bounds_of(each.ground) for each in parts_among(self.survey.blocks, "porch"))
        return [frozenset(["right"] * (x1 > right) + ["front"] * (y1 > front)) for _, x1, _, y1 in edges]

    def _qualities(self, asked: Brief, found: list[Standing]) -> Finding:
        kind, form = asked["kind"], asked.get("form")
        worn = [
            "colour",
            "material",
            *["form"] * (form == "stained" or (kind == "door" and form in ("pointed", "arched"))),
        ]
        for key in worn:
            if key in asked and not part_wears(self.building, kind, key, asked[key]):
                return False, f"of another {key}"
        lettering = self.building.look.get("lettering", "").split()
        if "text" in asked and lettering != [word for word in map(folded, asked["text"].split()) if word]:
            return False, "without those words"
        if not asked.get("text", "").isascii() and not "".join(lettering).isascii():
            return False, "the font lacks some of its letters"
        if form in PANE_FORMS and PANE_FORMS[form] not in self.conditions:
            return False, f"not {form}"
        if form == "wraparound" and not {"front", "right"} <= set().union(*self._porch_sides()):
            return False, "on one side"
        if "bays" in asked and all(each.cells != asked["bays"] for each in found):
            return False, f"{found[0].cells} instead" if found[0].cells else ""
        for key in (each for each in ("proportion", "extent", "place") if each in asked):
            if not (holds := has_quality(self.survey, asked, key)):
                return holds, f"of another {key}" if holds is False else f"it stands, but may be of another {key}"
        told = {
            *["large"] * (kind == "jetty" and bool(with_role(self.survey.blocks, OVERHANG))),
            *PANE_FORMS,
            "wraparound",
            *["round", "large"] * bool(kind == "door" and standing(self.survey, "round door")),
            form_of(asked) * (kind == "window"),
            *(each.shape for each in found),
            *(each.size for each in found),
        }
        untold = [
            key for key in ("size", "shape", "form") if key in asked and key not in worn and asked[key] not in told
        ]
        return (None, f"it stands, but may be of another {untold[0]}") if untold else (True, "")

    def part(self, asked: Brief) -> Finding:
        kind, count = asked["kind"], asked.get("count")
        if (found := self._standing(asked)) is None:
            return None, ""
        there = [each for each in found if asked.get("side") in (None, *each.sides)]
        there = [each for each in there if kind in BLOCK_PARTS or asked.get("storey") in (None, each.storey)]
        if count == 0 or not found:
            return count == 0 and not there, ""
        if not there:
            return False, "elsewhere instead"
        if not (shaped := [each for each in there if not each.shape or asked.get("shape") in (None, each.shape)]):
            return False, f"{there[0].shape} instead"
        if (
            kind == "dome" and sum(each["kind"] == kind for each in self.brief["parts"]) > 1 and "size" in asked
        ):  # a great one among lesser ones
            greatest = max(each.cells for each in shaped)
            shaped = [
                each._replace(size=asked["size"])
                for each in shaped
                if (each.cells == greatest) == (asked["size"] == "large")
            ]
        if kind == "columns" and count == sum("front" in each.sides for each in shaped):
            count = None  # a temple is known by those of its front
        is_one = count == 1 and (kind in _UNCOUNTED_PARTS or not is_countable(kind))
        least = 1 if (kind, "extent" in asked) == ("balcony", True) else least_of(asked)  # a storey's run is one
        if len(shaped) < least or (count and count != len(shaped) and not is_one):
            return False, f"{len(shaped)} instead"
        return self._qualities(asked, shaped)
