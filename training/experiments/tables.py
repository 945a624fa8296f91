"""The paper's tables: which rows they have here, what the paper reports, and how they are written out."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...engine.building.ordering import ORDERS
from ...engine.networks.sampling import Sampler
from ..scores.report import number
from .models import SOURCES
from .rows import Row

# No row is prompted from the set that it is compared with.
ROWS = {
    "reference": Row("reference", None),
    "held-out": Row("prompts", None),
    "boxes": Row("prompts", "boxes"),
    "shipped": Row("prompts"),
    "greedy": Row("prompts", sampler=Sampler(method="greedy")),
    "beam": Row("prompts", sampler=Sampler(method="beam")),
    "target": Row("prompts", sampler=Sampler(lookahead=0)),
    "draft": Row("prompts", draft_alone=True),
    **{source: Row("prompts", trained=source) for source in SOURCES},
    "small-reference": Row("small-reference", None),
    "small-held-out": Row("small-prompts", None),
    **{name: Row("small-prompts", trained=name) for name in (*ORDERS, "compact")},
}


def reference_of(row: str) -> str:
    return ROWS[row].prompts.replace("prompts", "reference")


class Line(NamedTuple):
    label: str
    row: str
    paper: str = ""  # its FID there


TABLES = {
    "Sampling": [
        Line("Algorithm 1", "boxes", "108.5"),
        Line("Greedy", "greedy", "63.4"),
        Line("Beam", "beam", "63.3"),
        Line("Top-k", "shipped", "55.2"),
        Line("Floor: another held-out set", "held-out"),
    ],
    "Orders": [
        Line("Raw", "raw", "65.2"),
        Line("RAR", "rar", "83.6"),
        Line("Breadth first", "bfs", "61.6"),
        Line("Depth first", "dfs", "55.2"),
        Line("Sorted by z, y and x", "sorted"),
    ],
    "Data": [
        Line("Procedural", "procedural", "113.6"),
        Line("Real footprints", "real", "63.4"),
        Line("Mixed", "mixed", "55.2"),
    ],
    "SlowFast": [
        Line("Draft", "draft", "60.4, at 151 tokens/s"),
        Line("Target", "target", "55.2, at 81 tokens/s"),
        Line("SlowFast", "shipped", "55.8, at 119 tokens/s"),
    ],
    "Layouts": [
        Line("Paper, depth first", "dfs"),
        Line("Compact", "compact"),
        Line("Floor: another held-out set", "small-held-out"),
    ],
}
_HEADS = (
    *("", "Fréchet (95%)", "Kernel", "Precision", "Recall", "Sound unrepaired", "Distinct", "Pieces a core-second"),
    *("Training core-minutes", "The paper's FID"),
)


def _cells(line: Line, scores: Mapping[str, Any]) -> list[str]:
    low, high = map(number, scores["frechet"]["interval"])
    return [
        line.label,
        f"{number(scores['frechet']['value'])} ({low} to {high})",
        f"{scores['kernel']['value']:.2f}",
        *(f"{scores[name]['value']:.2f}" for name in ("precision", "recall")),
        f"{scores['sound']['value']:.1%}",
        f"{scores['distinct']:,}",
        *(number(scores[name]) if name in scores else "" for name in ("pieces_per_second", "core_minutes")),
        line.paper,
    ]


def markdown(results: Mapping[str, Mapping[str, Any]]) -> str:
    text = ""
    for title, lines in TABLES.items():
        rows = [_cells(line, results[line.row]) for line in lines]
        columns = [(head, "---", *cells) for head, *cells in zip(_HEADS, *rows, strict=True) if any(cells)]
        text += f"## {title}\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in zip(*columns, strict=True)) + "\n"
    return text
