"""The paper's caption scheme: a type, a height, and two features."""

import re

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


def validated(reply: object) -> str:
    """The caption in a model's reply, tidied."""
    text = str(reply or "").lower().replace("storey", "story")
    phrases = [" ".join(phrase.strip(" \n.'\"`()[]*").split()) for phrase in text.split(",")]
    if len(phrases) == 4:
        phrases[1] = phrases[1].replace(" ", "-")
    if (
        len(phrases) != 4
        or phrases[1] not in HEIGHTS
        or not all(re.fullmatch(r"[^\W_][\w' -]{1,39}", each) for each in phrases)
    ):
        raise Unusable(f"the reply is not a type, a height and two features: {reply!r:.120}")
    return ", ".join(phrases)
