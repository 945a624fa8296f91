"""Floor plans, as an SVG sheet that prints at 1:100."""

import re
from math import ceil, sqrt
from pathlib import Path
from xml.sax.saxutils import escape

from ..building.file import Building
from ..errors import MansardError
from ..files import write_text
from .storeys import Storey, storeys_of

_MARGIN, _GAP, _HEAD, _CAPTION, _FOOT = 2.0, 3.0, 2.6, 2.6, 2.4  # metres on the sheet
_LEAST_WIDTH, _ASPECT, _LONGEST_TITLE = 16.0, 1.5, 200
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_STYLE = """
text{font-family:'Helvetica Neue',Arial,'DejaVu Sans',sans-serif;fill:#24272b;text-anchor:middle}
path{stroke-linejoin:round}
.floor{stroke-width:2}.deck{fill:#eeece7;stroke:#eeece7;stroke-width:2}
.wall,.column{fill:#24272b;stroke:#24272b;stroke-width:1}.window{fill:#fff;stroke:#24272b;stroke-width:1.6}
.glass{fill:none;stroke:#3f7ea6;stroke-width:3}.leaf{fill:none;stroke:#24272b;stroke-width:4}
.swing{fill:none;stroke:#6d737b;stroke-width:1.4}.rail{fill:#fff;stroke:#4a4f56;stroke-width:1.6}
.stair{fill:#fff;stroke:#4a4f56;stroke-width:1.6}.line{fill:none;stroke:#4a4f56;stroke-width:1.6}
.furniture{fill:#fff;fill-opacity:.8;stroke:#7b8088;stroke-width:1.6}
.rug{fill:none;stroke:#a3a7ad;stroke-width:1.4;stroke-dasharray:6 5}
.name,.area{stroke:#fff;stroke-width:7;stroke-opacity:.85;stroke-linejoin:round;paint-order:stroke}
.name{font-weight:600}.area,.note{fill:#5b6169;font-size:24px}
.caption{font-size:44px;font-weight:600}.title{font-size:64px;font-weight:600;text-anchor:start}
"""


def _text(kind: str, x: float, y: float, words: str, more: str = "") -> str:
    return f'<text class="{kind}" x="{100 * x:.0f}" y="{100 * y:.0f}"{more}>{escape(_NOT_XML.sub("", words))}</text>'


def _line(*points: tuple[float, float]) -> str:
    return '<path class="line" d="M' + " ".join(f"{100 * x:.0f} {100 * y:.0f}" for x, y in points) + '"/>'


def _dimensions(storey: Storey) -> list[str]:
    """Over the outer walls, under the plan and on its right."""
    (x0, y0), (x1, y1) = storey.walls
    x, y = storey.high[0] + 0.8, storey.high[1] + 0.8
    ticks = [_line((u - 0.1, v + 0.1), (u + 0.1, v - 0.1)) for u, v in ((x0, y), (x1, y), (x, y0), (x, y1))]
    turned = f' transform="rotate(-90 {100 * (x - 0.14):.0f} {50 * (y0 + y1):.0f})"'
    width = _text("note", (x0 + x1) / 2, y - 0.14, f"{x1 - x0:.1f} m")
    depth = _text("note", x - 0.14, (y0 + y1) / 2, f"{y1 - y0:.1f} m", turned)
    return [_line((x0, y), (x1, y)), _line((x, y0), (x, y1)), *ticks, width, depth]


def _plan(storey: Storey, left: float, bottom: float) -> str:
    parts = list(storey.shapes)
    for (x, y), kind, area, width in storey.labels:
        size = min(30, max(18, round(165 * (width - 0.5) / max(len(kind), 1))))
        parts += [_text("name", x, y - 0.03, kind.capitalize(), f' font-size="{size}"')] * bool(kind)
        parts.append(_text("area", x, y + 0.29, f"{area:.0f} m²"))
    caption = f"Storey {storey.level + 1}" if storey.level else "Ground floor"
    parts += [
        *_dimensions(storey),
        _text("caption", (storey.low[0] + storey.high[0]) / 2, storey.high[1] + 1.7, caption),
    ]
    shift = f"{100 * (left - storey.low[0]):.0f} {100 * (bottom - storey.high[1]):.0f}"
    return "\n".join([f'<g id="storey-{storey.level + 1}" transform="translate({shift})">', *parts, "</g>"])


def _scale_bar(x: float, y: float, length: int) -> list[str]:
    box = '<rect class="{}" x="{:.0f}" y="{:.0f}" width="{}" height="14"/>'
    step = length // 5
    bars = [box.format(("wall", "window")[n % 2], 100 * (x + n * step), 100 * y, 100 * step) for n in range(5)]
    return bars + [_text("note", x + n * step, y + 0.48, f"{n * step}" + " m" * (n == 5)) for n in range(6)]


def plans_of(building: Building) -> str:
    """A plan of each storey, with the street at the bottom."""
    if not (storeys := storeys_of(building)):
        raise MansardError("The building has no floor to draw a plan of")
    sizes = [(each.high[0] - each.low[0] + _GAP, each.high[1] - each.low[1] + _CAPTION + 1) for each in storeys]
    widest, wanted = max(width for width, _ in sizes), sqrt(_ASPECT * sum(width * depth for width, depth in sizes))
    limit, rows, used = widest * ceil(wanted / widest - 0.2) + 0.01, list[list[int]](), float("inf")
    for number, (width, _) in enumerate(sizes):
        if used + width > limit:
            rows, used = [*rows, []], 0
        rows[-1].append(number)
        used += width
    plans, y, right = [], _HEAD + 0.6, _LEAST_WIDTH
    for row in rows:
        x, y = _MARGIN, y + max(sizes[number][1] for number in row)
        for number in row:
            plans.append(_plan(storeys[number], x, y - _CAPTION - 1))
            x += sizes[number][0]
        right = max(right, x - _GAP + _MARGIN + 0.8)
    title = " ".join((building.prompt or (building.brief or {}).get("type") or "Floor plans").split())[:_LONGEST_TITLE]
    fitted = f' style="font-size:{min(64, 170 * (right - 2 * _MARGIN) / max(len(title), 1)):.0f}px"'
    height = y + _FOOT - 0.6
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{10 * right:.0f}mm" height="{10 * height:.0f}mm" '
            f'viewBox="0 0 {100 * right:.0f} {100 * height:.0f}">',
            f'<style>{_STYLE}</style>\n<rect width="100%" height="100%" fill="#fff"/>',
            _text("title", _MARGIN, _HEAD - 0.8, title[:1].upper() + title[1:], fitted),
            *plans,
            *_scale_bar(_MARGIN, y, 5 if right < 40 else 10),
            "</svg>\n",
        ]
    )


def write_plans(building: Building, path: Path | str) -> None:
    write_text(path, plans_of(building))
