"""What an edit's prompt asks for, over what the building was made from."""

from ..brief.facts import Fact, facts_of
from ..brief.reading import brief_for, read_brief
from ..brief.traits import FINER_TRAIT, TRAITS, Traits
from ..brief.wishes import wishes_of
from ..building.file import Building
from ..building.pieces import Pieces
from ..errors import MansardError
from ..fittings import FITTINGS
from ..fittings.finding import find

_PLACED_BY_EDITS = FITTINGS.keys() - {"window", "balcony", "battlements", "stilts"}


def _merged(old: Traits, new: Traits) -> dict[str, str]:
    """A new roof or height overrides the old one's finer trait too."""
    stale = {finer for coarser, finer in FINER_TRAIT.items() if coarser in new}
    return {**{name: value for name, value in old.items() if name not in stale}, **new}


def _is_for_edits(fact: Fact) -> bool:
    """An edit has the cells, the grid and the look that it finds."""
    if fact.key in ("parts.window", "parts.balcony", "parts.battlements"):
        return fact.value.keys() <= {"kind", "count"} and not fact.value.get("count")
    if fact.key == "roof.form":
        return fact.value in (*TRAITS["roof"], *TRAITS["roof form"])
    return fact.key in ("type", "storeys", "rise", "windows")


class EditRequest:
    def __init__(self, building: Building, prompt: str | None) -> None:
        self._brief = read_brief(prompt) if prompt and prompt.strip() else {}
        self.asked = wishes_of(self._brief)
        self.parts = [part for part in self._brief.get("parts", []) if part["kind"] in _PLACED_BY_EDITS]
        try:
            original = wishes_of(brief_for(building.prompt or "", building.brief))
        except MansardError:  # no prompt, or a caption that is too long
            original = {}
        self.wishes = _merged(original, self.asked)

    def _was_fitted(self, fact: Fact, new: Pieces) -> bool:
        if fact.value not in self.parts or not (found := find(new, fact.value["kind"])):
            return False
        return bool(len(found.indices) == fact.value["count"] if "count" in fact.value else len(found.indices))

    def beyond(self, new: Pieces) -> tuple[str, ...]:
        """The words that the networks cannot act on in an edit, and that no fitting among the new pieces answers."""
        facts = facts_of(self._brief)
        return tuple(fact.words for fact in facts if not _is_for_edits(fact) and not self._was_fitted(fact, new))
