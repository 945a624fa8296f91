"""The set of furniture that each style has, and its colours."""

from ..dressing.manners import manner_of

SETS = ("rustic", "period", "modern", "future")

_OF_MANNER = {"rustic": "rustic", "western": "rustic", "ornate": "period", "eastern": "period", "future": "future"}
_PALETTES = {"east asian": "lacquer", "lacquer": "lacquer", "cyberpunk": "neon"}
# The two dyes of a style's upholstery, where they are not its set's.
_CLOTHS = {
    "rustic": ("red", "green"), "period": ("red", "green"), "modern": ("blue", "yellow"), "future": ("blue", "red"),
    "nordic": ("blue", "red"), "fantasy": ("green", "red"), "classical": ("blue", "yellow"),
    "victorian": ("green", "red"), "mediterranean": ("blue", "red"), "middle eastern": ("red", "blue"),
    "east asian": ("red", "yellow"), "suburban": ("green", "yellow"), "brutalist": ("red", "stone"),
}  # fmt: skip


def set_of(style: str) -> str:
    return _OF_MANNER.get(manner_of(style), "modern")


def is_powered(furniture_set: str) -> bool:
    return furniture_set in SETS[2:]


def palette_of(style: str) -> str:
    return _PALETTES.get(style, set_of(style))


def cloths_of(style: str) -> tuple[str, str]:
    return _CLOTHS.get(style, _CLOTHS[set_of(style)])
