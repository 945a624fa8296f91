"""The paper's caption scheme: a type, a height, and two features."""

import re
import unicodedata

from ...engine.brief.traits import TRAITS

TYPES = {
    "castle": "it has towers or battlements",
    "skyscraper": "it is a tall block",
    "courtyard": "it is low, about an open middle",
    "mansion": "it is large and grand",
    "townhouse": "it is one of a row of houses",
    "apartment": "it has several storeys and many windows",
    "cottage": "it is a small house",
}
HEIGHTS = TRAITS["height"]
AGREEMENTS = ("type", "height", "roof", "windows")


class Unusable(Exception):
    """One building cannot be captioned. The others go on."""


class Rejected(Unusable):
    """The service took no notice of the picture. If that goes on, no other will fare better."""


def validated(reply: object) -> str:
    """The caption in a model's reply, tidied."""
    # A reasoning model thinks aloud first.
    answer = str(reply or "").rpartition("</think>")[2].strip()
    text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", answer))
    text = (
        re.sub(r"(?m)^\s*(\d[.)]|[-\u2022])\s|```\w*", "", text)
        .lower()
        .replace("storey", "story")
        .replace("\u2019", "'")
    )
    parts = re.split("[,;]" if "," in text else "[;\n]", text)
    phrases = [" ".join(words) for part in parts if (words := part.strip(" \r\n.'\"\u201c\u201d`()[]*").split())]
    if len(phrases) == 4:
        phrases[1] = phrases[1].replace(" ", "-")
    if (
        len(phrases) != 4
        or phrases[1] not in HEIGHTS
        or not all(re.fullmatch(r"[^\W_][\w' -]{1,39}", each) for each in phrases)
    ):
        raise Unusable(f"the reply is not a type, a height and two features: {answer!r:.120}")
    return ", ".join(phrases)
