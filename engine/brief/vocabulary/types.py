"""The types and subtypes, with the phrases that their declarations give."""

from ... import building_types
from .term import Term, table

SUBTYPES = table(*(Term(name, kind.phrases, kind.near) for name, kind in building_types.SUBTYPES.items()))
SUBTYPE_OF = {phrase: each.name for field in ("near", "phrases") for each in SUBTYPES.values() for phrase in getattr(each, field)}  # fmt: skip


def _own(phrases: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(phrase for phrase in phrases if SUBTYPE_OF.get(phrase, name) == name)


# A subtype's phrases name its parent, and no other type.
TYPES = table(
    *(Term(name, (), ()) for name in building_types.MAIN_TYPES),
    *(
        Term(kind.main_type, _own(kind.phrases, name), _own(kind.near, name))
        for name, kind in building_types.TYPES.items()
    ),
)
