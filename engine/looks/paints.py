"""The named colours, as a painter would mix them for each material, and the name that a colour would be given."""

from colorsys import rgb_to_hsv

PAINTS = {
    "red": "9e2f26", "orange": "d4762c", "yellow": "e3c24f", "green": "3d7048", "blue": "35629f", "purple": "68468c",
    "pink": "e0a0b0", "brown": "6e4a2e", "black": "28282b", "white": "efede6", "grey": "8d9093", "gold": "c9a23a",
}  # fmt: skip
_WASHES = {
    "red": "ab4538", "orange": "dd9152", "yellow": "e8cd72", "green": "78a36e", "blue": "729cc4", "purple": "9678ad",
    "brown": "8c6a4a", "grey": "a3a4a3",
}  # fmt: skip
_STONES = {
    "red": "9c5142", "orange": "c4834e", "yellow": "d0b873", "green": "567a56", "blue": "54749c", "purple": "71558c",
    "pink": "d1969f", "brown": "826549", "black": "37373a", "white": "e2dfd6", "grey": "8c8c8a",
}  # fmt: skip
# By family, where it takes a colour otherwise than paint does.
_MIXES = {
    **dict.fromkeys(("plaster", "adobe", "timber"), _WASHES),
    **dict.fromkeys(("stone", "marble", "concrete"), _STONES),
    "brick": _STONES | {"red": "96503a", "brown": "6f4c36"},
    "planks": {"blue": "54789f", "green": "4f7852", "yellow": "dcc068", "grey": "969a9d"},
    "tiles": {"red": "9a4430", "orange": "c4703c", "green": "3f704c", "blue": "3a5f92", "grey": "666a6f"},
    "slate": {"red": "8a3c35", "green": "476655", "blue": "3f5c8a", "purple": "5c4775", "grey": "62656b"},
    "shingles": {"red": "8c382c", "green": "466648", "blue": "3f5f8c", "grey": "6b6c6e"},
    "thatch": {"yellow": "c9b062", "gold": "bf9c4a", "brown": "856540"},
    "glass": {"blue": "5f9bd0", "green": "45b574"},
    "light": {"red": "ff2a2a", "green": "2aff6a", "blue": "2a8cff", "purple": "a040ff", "pink": "ff4fb0"},
}
# For a row of houses, in an order that sets each off from the next.
# Each has a hue of its own, far from its neighbours'.
PASTELS = ("e2cc7a", "dc9fa8", "8fb4d2", "e0a56e", "9fc496", "b7a2cc", "86c4bd")
# Each name, with the hue in degrees at which the next takes over.
_HUES = (("red", 15), ("orange", 38), ("yellow", 68), ("green", 172), ("blue", 255), ("purple", 305), ("pink", 345))


def mixed(colour: str, family: str = "") -> str:
    """A brief's colour as sRGB hex. One that is given in figures is taken as it is."""
    return (PAINTS | _MIXES.get(family, {})).get(colour, colour.removeprefix("#"))


def names_of(colour: str) -> set[str]:
    """What someone who saw it might call it."""
    hue, saturation, value = rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(colour)))
    if value < 0.24 or saturation < 0.12:
        return {"black" if value < 0.24 else "white" if value > 0.82 else "grey"}
    name = next((name for name, end in _HUES if 360 * hue < end), "red")
    if name == "red" and value > 0.75 and saturation < 0.45:
        return {"pink"}
    if name in ("orange", "yellow") and value < 0.62:
        return {"brown"}
    return {name, "gold"} if name == "yellow" and saturation > 0.5 else {name}


def blended(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour), bytes.fromhex(other), strict=True)
    return bytes(round(own + (new - own) * share) for own, new in pairs).hex()
