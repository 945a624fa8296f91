"""The steps that a room's recipe is made of. Each names groups, of which the next is tried when one finds no place."""

from typing import NamedTuple

USUAL, LAVISH = 0.6, 1.3  # the densities from which a step is taken
OLD, NEW = ("rustic", "period"), ("modern", "future")

_MANY = 500


class Step(NamedTuple):
    groups: tuple[str, ...]
    least: int = 1
    most: int = 1
    per: float = 1.0  # square metres of floor to each, at a density of 1
    density: float = 0.0
    sets: tuple[str, ...] = ()  # only these have it
    area: float = 0.0  # of the smallest room that has it


Recipe = tuple[Step, ...]


def need(groups: str, per: float = 0, most: int = _MANY, sets: tuple[str, ...] = ()) -> Step:
    """At any density. With no `per` there is one."""
    return Step(tuple(groups.split(" | ")), 1, most if per else 1, per or 1, sets=sets)


def fill(groups: str, per: float, most: int = _MANY) -> Step:
    """None in a room of under half this area."""
    return need(groups, per, most)._replace(least=0)


def add(groups: str, per: float = 0, most: int = 12, sets: tuple[str, ...] = ()) -> Step:
    return need(groups, per, most, sets)._replace(density=USUAL)


def lavish(groups: str, per: float = 0) -> Step:
    return add(groups, per)._replace(density=LAVISH)
