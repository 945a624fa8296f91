"""The name that a prompt gives a building, which is lettered on its sign."""

import re
from typing import NamedTuple

_LONGEST = 60
_NAMING = r"\b(?:called|named|titled|reading|reads|saying|says|lettered|labell?ed|spelling)\b[:\s]*"
# An apostrophe or a mark for feet and inches follows a letter or a digit, and an opening quote does not.
_QUOTED = re.compile(
    rf"""(?P<naming>{_NAMING})?(?<![\w"'])
    (?: ["\u201c\u201e\u00ab] (?P<double>[^"\u201c\u201d\u00bb\n]{{1,{_LONGEST}}}) ["\u201c\u201d\u00bb]
      | ['\u2018] (?P<single>[^\n]{{1,{_LONGEST}}}?) ['\u2019] (?!\w) )""",
    re.VERBOSE | re.IGNORECASE,
)
_CAPITALISED = re.compile(
    rf"(?i:{_NAMING})((?:the )?[A-Z][\w'\u2019]*(?: (?:(?:of|the|and|&) )*[A-Z][\w'\u2019]*){{0,5}})"
)
# Capitals among small letters are lettering, but for abbreviations.
_IN_CAPITALS = re.compile(
    r"\b(?:\d{1,4} )?[A-Z][A-Z']{2,}(?: (?:[A-Z][A-Z']*|&|\d+)\b)*(?![\w-])|(?<=\bnumber )\d{1,3}(?= painted| stencil)"
)
_ABBREVIATION = re.compile(
    r"HAM|CCTV|HVAC|LED|USA?|USSR|NASA|NYC|RPG|PBR|DND|WWI*|UFO|FBI|HDR|UHD|ATM|SWAT|CGI|BBQ|LOTR|AAA"
)
_LETTERING = re.compile(
    r"\b(sign|signs|letter\w*|carved|painted|written|neon|words?|marquee|stencil\w*|sprayed|name)\b"
)
_REFERRING = re.compile(r"\b(by|of|from|like|in|after)\s*$", re.IGNORECASE)  # to an artist or a film


class Name(NamedTuple):
    text: str
    start: int  # of all that says it, in the prompt
    end: int


def name_in(prompt: str) -> Name | None:
    """Quotes round the whole prompt make no name, nor do those round plain words, as in: a "gothic" castle."""
    for found in _QUOTED.finditer(prompt):
        text, rest = (found["double"] or found["single"]).strip(), prompt[: found.start()] + prompt[found.end() :]
        is_name = found["naming"] or text != text.lower() or re.search(r"\b(sign|neon)", rest.lower())
        is_a_reference = not found["naming"] and _REFERRING.search(prompt[: found.start()])
        if is_name and not is_a_reference and all(any(map(str.isalnum, each)) for each in (text, rest)):
            return Name(text, *found.span())
    unquoted = _CAPITALISED.search(prompt)
    if unquoted:
        return Name(unquoted[1][:_LONGEST], *unquoted.span())
    capitals = (each for each in _IN_CAPITALS.finditer(prompt) if not _ABBREVIATION.fullmatch(each[0]))
    return next((Name(each[0][:_LONGEST], *each.span()) for each in capitals if _LETTERING.search(prompt)), None)
