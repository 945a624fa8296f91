"""The keys of a brief, and what each may hold. A list of one field stands for a list of such, and `str` for text."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from . import vocabulary as words


class Choice(NamedTuple):
    terms: Mapping[str, words.Term]


class Colour(NamedTuple):
    """A name, or `#rrggbb`."""

    terms: Mapping[str, words.Term] = words.COLOURS


class Number(NamedTuple):
    least: float
    most: float = 1_000_000
    whole: bool = False
    metres: bool = False


class Group(NamedTuple):
    fields: Mapping[str, Any]
    required: tuple[str, ...] = ()
    short: str = ""  # the key that bare text is taken for
    notes: Mapping[str, str] = {}


HEX_COLOUR = "#[0-9a-fA-F]{6}"

_COUNT, _LENGTH = Number(0, whole=True), Number(0.01, metres=True)
_PART = Group(
    {
        "kind": Choice(words.PART_KINDS),
        "count": _COUNT,
        "amount": Choice(words.AMOUNTS),
        "side": Choice(words.SIDES),
        "storey": Number(1, whole=True),
        "bays": Number(1, whole=True),
        "shape": Choice(words.SHAPES),
        "colour": Colour(),
        "material": Choice(words.PART_MATERIALS),
        "size": Choice(words.PART_SIZES),
        "proportion": Choice(words.PART_PROPORTIONS),
        "extent": Choice(words.EXTENTS),
        "place": Choice(words.PLACES),
        "form": Choice(words.FORMS),
        "text": str,
    },
    ("kind",),
    "kind",
    {
        "count": "0 asks to do without it",
        "amount": "Where no count is given",
        "side": "As seen from the street",
        "storey": "1 is the ground storey",
        "bays": "The number of an arcade's arches",
        "extent": "Along the whole of a side, round the building, or all over it",
        "place": "Either side of the entrance, over it, in place of the ground storey, in the courtyard, on a tower, "
        "at the left or the right, or high on a wall",
        "form": "Of a window, a door or a porch",
        "text": "What is lettered on a sign",
    },
)
FIELDS = Group(
    {
        "type": Choice(words.TYPES),
        "subtype": Choice(words.SUBTYPES),
        "trade": str,
        "style": Choice(words.STYLES),
        "setting": Choice(words.SETTING_NAMES),
        "theme": Choice(words.THEME_NAMES),
        "kit": Choice(words.KITS),
        "size": Choice(words.SIZES),
        "storeys": Number(1),
        "base_storeys": Number(1, whole=True),
        "rise": Choice(words.RISES),
        "width": _LENGTH,
        "depth": _LENGTH,
        "height": _LENGTH,
        "proportions": [Choice(words.PROPORTIONS)],
        "stance": Choice(words.STANCES),
        "profile": Choice(words.PROFILES),
        "plan": Choice(words.PLANS),
        "outline": Choice(words.OUTLINES),
        "units": Number(1, whole=True),
        "roof": Group(
            {
                "form": Choice(words.ROOF_FORMS),
                "material": Choice(words.ROOF_MATERIALS),
                "colour": Colour(),
                "pitch": Choice(words.PITCHES),
                "gable": Choice(words.GABLES),
                "eaves": Choice(words.EAVES),
                "stance": Choice(words.STANCES),
            },
            short="form",
            notes={"stance": "Of the roof alone, with its chimneys and spires"},
        ),
        "walls": Group(
            {
                "material": Choice(words.WALL_MATERIALS),
                "base": Choice(words.WALL_MATERIALS),
                "colour": Colour(),
                "second_colour": Colour(),
                "base_colour": Colour(),
                "tone": Choice(words.TONES),
                "pattern": Choice(words.PATTERNS),
                "palette": Choice(words.PALETTES),
            },
            short="material",
            notes={
                "material": "Timber is half-timbering; plain wood is planks",
                "base": "The material of the ground storey",
                "second_colour": "Of the stripes, if there are any, or else of the trim",
                "palette": "Gives each house of a row a colour of its own",
            },
        ),
        "windows": Choice(words.WINDOWS),
        "detail": Choice(words.DETAILS),
        "parts": [_PART],
        "rooms": [Group({"kind": Choice(words.ROOMS), "count": _COUNT}, ("kind",), "kind")],
        "condition": [Choice(words.CONDITIONS)],
        "approximated": [Group({"words": str, "as": str}, ("words", "as"))],
        "ignored": [str],
    },
    notes={
        "setting": "Suggests a style where none is given, and brings wear and dressing",
        "theme": "Suggests materials, colours, a roof and ornament, where none are given",
        "trade": "Such as bakery. It is lettered on a sign that has no text",
        "subtype": "A narrower type, such as a motel for a hotel",
        "storeys": "Towers apart. 1.5 has a lived-in attic",
        "base_storeys": "Of a broad base that a tall building stands on. They count among its storeys",
        "rise": "Where no number of storeys is given: 2 to 5, or 6 and more",
        "width": "Metres along the front, over the outer walls, porches apart",
        "depth": "Metres from front to back, over the outer walls, porches apart",
        "height": "Metres to the top of the highest roof",
        "proportions": "Where no metres or storeys say it",
        "outline": "An irregular plan, like those on maps",
        "units": "How many stand in a row",
        "approximated": "Words that were taken for the nearest value",
        "ignored": "Words that set nothing",
    },
)
