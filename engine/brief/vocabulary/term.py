"""What a value's declaration says."""

from dataclasses import dataclass

from ...building_types.declaration import listed


@dataclass(frozen=True)
class Term:
    """Phrases are in lower case and in the singular, with spaces for hyphens."""

    name: str
    phrases: tuple[str, ...]  # that name it
    near: tuple[str, ...] = ()  # that it only approximates
    lacking: tuple[str, ...] = ()  # that ask to do without it


def term(name: str, phrases: str = "", near: str = "", lacking: str = "") -> Term:
    """Each list is one string, with commas. The name is always a phrase."""
    named, nearby, without = (listed(each) if each else () for each in (phrases, near, lacking))
    return Term(name, (name.lower().replace("-", " "), *named), nearby, without)


def table(*terms: Term) -> dict[str, Term]:
    """A later term of the same name adds its phrases to the first."""
    merged: dict[str, Term] = {}
    for each in terms:
        first = merged.get(each.name, Term(each.name, ()))
        phrases = tuple(dict.fromkeys(first.phrases + each.phrases))
        merged[each.name] = Term(each.name, phrases, first.near + each.near, first.lacking + each.lacking)
    return merged
