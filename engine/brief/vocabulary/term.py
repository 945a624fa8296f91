"""What a value's declaration says."""

from dataclasses import dataclass, replace

from ...building_types.declaration import listed


@dataclass(frozen=True)
class Term:
    """Phrases are in lower case and in the singular, with spaces for hyphens."""

    name: str
    phrases: tuple[str, ...]  # that name it
    near: tuple[str, ...] = ()  # that it only approximates
    built_as: str = ""  # for a type, the recipe that builds it; for a style or wall material, the kit
    lacking: tuple[str, ...] = ()  # that ask to do without it
    habits: tuple[tuple[str, str], ...] = ()  # for a type that borrows a recipe, the traits in which it differs
    walling: str = ""  # and its usual wall material


def term(
    name: str,
    phrases: str = "",
    near: str = "",
    built_as: str = "",
    lacking: str = "",
    walling: str = "",
    **habits: str,
) -> Term:
    """Each list is one string, with commas. The name is always a phrase."""
    named, nearby, without = (listed(each) if each else () for each in (phrases, near, lacking))
    traits = tuple((trait.replace("_", " "), value) for trait, value in habits.items())
    return Term(name, (name.lower().replace("-", " "), *named), nearby, built_as, without, traits, walling)


def table(*terms: Term) -> dict[str, Term]:
    """A later term of the same name adds its phrases to the first, and says what builds it."""
    merged: dict[str, Term] = {}
    for each in terms:
        first = merged.get(each.name, Term(each.name, ()))
        merged[each.name] = replace(
            first,
            phrases=tuple(dict.fromkeys(first.phrases + each.phrases)),
            near=first.near + each.near,
            built_as=each.built_as or first.built_as,
            lacking=first.lacking + each.lacking,
            habits=each.habits if each.built_as else first.habits,
            walling=each.walling or first.walling,
        )
    return merged
