"""What a building's signs say, and the keys of its look that belong to dressing."""

import unicodedata
from typing import Any

from ..brief.document import Brief
from ..building_types import TYPES
from ..catalogue.dressing import PODIUM
from ..validation import Malformed

LONGEST_TEXT = 32
MAX_DENSITY = 2.0

TANKARD, LOAF, STAR, BED = "\N{BEER MUG}", "\N{BREAD}", "\N{BLACK STAR}", "\N{BED}"
CUTLERY, HAMMER, BOOK, DROP = "\N{FORK AND KNIFE}", "\N{HAMMER AND PICK}", "\N{OPEN BOOK}", "\N{DROPLET}"
SCALES, MASK, WHEEL, BASKET = "\N{SCALES}", "\N{PERFORMING ARTS}", "\N{GEAR}", "\N{BASKET}"
# For a sign with no name. A type that has none gets a flourish.
_EMBLEMS = {
    "tavern": TANKARD, "restaurant": CUTLERY, "hotel": BED, "shop": BASKET, "market": SCALES,
    "forge": HAMMER, "gas station": DROP, "library": BOOK, "school": BOOK, "theatre": MASK, "prison": STAR,
    "factory": WHEEL, "town hall": SCALES, "watermill": LOAF, "windmill": LOAF, "office": STAR,
}  # fmt: skip
_LIGATURES = str.maketrans(
    {
        "Æ": "AE",
        "Œ": "OE",
        "Ø": "O",
        "Ð": "D",
        "Đ": "D",
        "Þ": "TH",
        "Ł": "L",
        "\u2019": "'",
        "\u2013": "-",
        "\u2014": "-",
    }
)


def folded(text: str) -> str:
    """In capitals with no accents, cut at a word's end if it is too long for a sign."""
    letters = unicodedata.normalize("NFKD", text[: 8 * LONGEST_TEXT].upper().translate(_LIGATURES))
    plain = " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())
    plain = "".join(filter(str.isprintable, plain))
    return plain if len(plain) <= LONGEST_TEXT else plain[: LONGEST_TEXT + 1].rpartition(" ")[0] or plain[:LONGEST_TEXT]


def lettering_of(brief: Brief, built_type: str | None) -> str:
    kind = TYPES.get(built_type or "")
    parts = (*brief.get("parts", ()), {"text": brief.get("trade", "")}, *(kind.details.values() if kind else ()))
    texts = (folded(part["text"]) for part in parts if part.get("text"))
    return next(filter(None, texts), _EMBLEMS.get(kind.main_type, "") if kind else "")


def check_dressing_look(look: dict[str, Any]) -> None:
    """Raises Malformed."""
    text, density = look.get("lettering", ""), look.get("density", 1)
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise Malformed(f'"lettering" must be text of at most {LONGEST_TEXT} letters')
    if look.get("raised", 0) not in (0, PODIUM):
        raise Malformed(f'"raised" must be 0 or {PODIUM}')
    if type(density) not in (int, float) or not 0 <= density <= MAX_DENSITY:
        raise Malformed(f'"density" must be a number from 0 to {MAX_DENSITY:g}')
