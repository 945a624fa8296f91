"""The types, with the phrases that their declarations give."""

from ... import building_types
from .term import Term, table

TYPES = table(*(Term(name, kind.phrases, kind.near) for name, kind in building_types.TYPES.items()))
