"""A stroke font of capitals, and the emblems that stand in for a name.

A glyph is strokes with spaces between, and a stroke is the digits of its points: across, then up. A letter is 4 wide
and 8 high, and an emblem 9 by 9. A stroke that starts with # is filled.
"""

from itertools import combinations, pairwise

import numpy as np

from ....engine.dressing import lettering as emblem
from .sketch import Sketch

_O, _BOWL = "103041473818070110", "00083847453404"
LETTERS = {
    "A": "000618384640 0343", "B": f"{_BOWL} 3443413000", "C": "4738180701103041", "D": "00083846423000",
    "E": "48080040 0434", "F": "480800 0434", "G": "47381807011030414424", "H": "0008 4048 0444", "I": "2028 1030 1838",
    "J": "484130100102", "K": "0008 4803 1440", "L": "080040", "M": "0008244840", "N": "00084048", "O": _O, "P": _BOWL,
    "Q": f"{_O} 2240", "R": f"{_BOWL} 2440", "S": "473818070514344341301001", "T": "2028 0848", "U": "080110304148",
    "V": "082048", "W": "0810253048", "X": "0048 0840", "Y": "082448 2420", "Z": "08480040",
    "0": _O, "1": "162820 1030", "2": "0718384745010040", "3": "07183847453424 344341301001", "4": "30380242",
    "5": "480805354441301001", "6": "38180701103041443505", "7": "084810", "8": "14050718384745341403011030414334",
    "9": "10304147381807041343", "'": "2826", ".": "2021", ",": "2110", "-": "1434", "!": "2823 2021",
    "?": "07183847452423 2021", "&": "4016172837360301103043", "+": "0444 2226", "/": "0048", ":": "2122 2526",
    "#": "1018 3038 0343 0545", "$": "473818070514344341301001 2029", "(": "38161230", ")": "18363210", " ": "",
}  # fmt: skip
EMBLEMS = {
    emblem.TANKARD: "#10606616 65858262 #0718293948596877",
    emblem.LOAF: "#118193957626150403 2738 4758 6778",
    emblem.STAR: "#49360623104270638656",
    emblem.BED: "0107 9195 0393 #14343616 #44848546",
    emblem.CUTLERY: "2025 0906254649 2529 7074 #74798794",
    emblem.HAMMER: "1065 #37599573",
    emblem.BOOK: "#02414708 #51929857",
    emblem.DROP: "#49141230507274",
    emblem.SCALES: "4048 2060 0787 1714 7774 #041224 #647284",
    emblem.MASK: "1989846150311419 3637 6667 34435364",
    emblem.WHEEL: "316183866836161331 4049 0494 1188 1881",
    emblem.BASKET: "#20709505 15386885",
}  # fmt: skip
# They look like writing from afar, and say nothing.
MARKS = ("0747 2723 0343 1030", "08480400 2440", "0806 3830 0444 0232", "074741 0424 0141", "1810 3843 0545 2040")
_ADVANCE, _WEIGHT = 6.2, 1.25


def _glyph(s: Sketch, strokes: str, middle: tuple[float, float], material: str, weight: float = _WEIGHT) -> None:
    """About a point of its grid, in the frame's units. No two strokes stand out equally far."""
    for number, stroke in enumerate(strokes.split()):
        points = (np.array(list(map(int, stroke.lstrip("#")))).reshape(-1, 2) - middle) * [-1, 1]
        if stroke.startswith("#"):
            s.plate(points, (-0.1, 0.4 + 0.05 * number), material)
        else:
            s.stroke(points, weight, (-0.1, 0.4 + 0.05 * number), material)


def _lines(text: str, width: float, height: float) -> tuple[list[str], float]:
    """On as many lines, up to three, as give the largest letters; and the metres to a unit of the grid."""
    spaces = [n for n, letter in enumerate(text) if letter == " "]
    breaks = (each for count in range(3) for each in combinations(spaces, count))
    splits = [[text[start + 1 : end] for start, end in pairwise((-1, *each, len(text)))] for each in breaks]
    units = [min(width / (_ADVANCE * max(map(len, lines))), height / (11 * len(lines) - 1.5)) for lines in splits]
    return splits[int(np.argmax(units))], max(units)


def _legible(s: Sketch) -> str:
    return " ".join("".join(letter for letter in s.spec.style.lettering if letter in LETTERS).split())


def _emblem(s: Sketch, size: float, material: str) -> None:
    strokes = EMBLEMS.get(s.spec.style.lettering, "#40844804")
    _glyph(s.at(scale=size / 10), strokes, (4.5 if s.spec.style.lettering in EMBLEMS else 4, 4.5), material, 0.9)


def write(s: Sketch, width: float, height: float, material: str) -> None:
    """Fitted about the frame's origin, and facing +x: the building's name, or else its emblem or some marks."""
    if not s.fine:
        s.block((-0.01, 0.02), 0.4 * width, (-0.15 * height, 0.15 * height), material)
    elif text := _legible(s):
        lines, unit = _lines(text, width, height)
        for row, line in enumerate(lines):
            for column, letter in enumerate(line):
                y, z = _ADVANCE * ((len(line) - 1) / 2 - column), 11 * ((len(lines) - 1) / 2 - row)
                _glyph(s.at(0, y * unit, z * unit, scale=unit), LETTERS[letter], (2, 4), material)
    elif s.manner in ("future", "eastern"):
        unit = min(height / 9.5, width / _ADVANCE)
        count = int(width / (_ADVANCE * unit) + 0.01)
        for n in range(count):
            _glyph(
                s.at(0, _ADVANCE * unit * ((count - 1) / 2 - n), scale=unit),
                MARKS[2 * n % len(MARKS)],
                (2, 4),
                material,
            )
    else:
        size = min(width, height)
        _emblem(s, size, material)
        for side in (-1, 1) if width > 2 * size else ():
            for z, share in ((0.16, 0.85), (0, 1), (-0.16, 0.85)):
                ends = (side * 0.7 * size, side * share * width / 2)
                s.block((-0.01, 0.02), ends, ((z - 0.03) * size, (z + 0.03) * size), material)


def write_down(s: Sketch, width: float, height: float, material: str) -> None:
    """In a column: the longest word of the name if that is short enough, or else marks."""
    text = max(_legible(s).split(), key=len, default="")
    glyphs = [LETTERS[letter] for letter in text] if 0 < len(text) <= 9 else MARKS[1:]
    unit = min(width / 5.5, height / (10.5 * len(glyphs)))
    for n, strokes in enumerate(glyphs if s.fine else ()):
        _glyph(s.at(z=height * (0.5 - (n + 0.5) / len(glyphs)), scale=unit), strokes, (2, 4), material)
    if not s.fine:
        s.block((-0.01, 0.02), 0.2 * width, (-0.45 * height, 0.45 * height), material)
