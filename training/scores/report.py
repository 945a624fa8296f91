"""Scores as one HTML page, with its pictures and plots inside it."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from PIL import Image

from ...engine.files import write_text
from ...engine.renders import Rendered
from .statistics import Score

LABELS = {
    "frechet": ("Fréchet distance", "lower is closer; FID with Inception"),
    "kernel": ("Kernel distance", "lower is closer; KID with Inception"),
    "precision": ("Precision", "the share that looks like some reference"),
    "recall": ("Recall", "the share of the reference that is covered"),
    "clip_fixed": ("CLIP, fixed prompt", "cosine similarity"),
    "clip_own": ("CLIP, own prompt", "cosine similarity"),
    "sound": ("Sound", "the share that passes all five rules"),
    "obedient": ("Obedient", "the share with every measurable trait that its prompt asks for"),
    "pieces": ("Pieces", "mean"),
    "nearest_other": ("Diversity", "mean distance to the nearest other; 0 is a copy"),
    "nearest_training": ("From training", "mean distance to the nearest training building; 0 is a copy"),
}

_SHOWN = 18
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 66rem; margin: 2rem auto; padding: 0 1rem; color: #222 }
table { border-collapse: collapse; width: 100% }
th, td { padding: .35rem .7rem; text-align: left; border-bottom: 1px solid #ddd }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
small, figcaption { color: #666; font-size: 12px }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(10rem, 1fr)); gap: .6rem }
figure { margin: 0; overflow-wrap: anywhere } img { width: 100%; display: block }
"""


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _inlined(data: BytesIO, kind: str, description: str) -> str:
    return f'<img alt="{escape(description)}" src="data:image/{kind};base64,{b64encode(data.getvalue()).decode()}">'


def _row(name: str, score: Score) -> str:
    (label, meaning), (low, high) = LABELS[name], score["interval"]
    samples = f"{score['samples']:,}" + (
        f" against {score['reference_samples']:,}" if "reference_samples" in score else ""
    )
    numbers = "".join(
        f'<td class="number">{cell}'
        for cell in (f"<b>{number(score['value'])}</b>", f"{number(low)} to {number(high)}", samples)
    )
    return f"<tr><td>{label}<br><small>{meaning}</small>{numbers}<td>{escape(score.get('network', 'geometry'))}"


def _plots(values: dict[str, list[float]]) -> str:
    shown = {name: each for name, each in values.items() if name not in ("sound", "obedient")}
    figure = Figure(figsize=(11, 2.6), layout="constrained")
    for axes, (name, each) in zip(figure.subplots(1, len(shown), squeeze=False)[0], shown.items(), strict=True):
        axes.hist(each, bins=20, color="#4a6f94")
        axes.set(xlabel=LABELS[name][0], ylabel="buildings")
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(data := BytesIO(), format="png", dpi=110)
    return _inlined(data, "png", "Histograms")


def _pictures(buildings: Sequence[Rendered]) -> str:
    figures = []
    for building in buildings[:_SHOWN]:
        with Image.open(building.picture) as picture:
            picture.thumbnail((320, 320))
            picture.convert("RGB").save(data := BytesIO(), "JPEG", quality=85)
        caption = escape(building.prompt or building.name)
        figures.append(f"<figure>{_inlined(data, 'jpeg', building.name)}<figcaption>{caption}</figcaption></figure>")
    return f'<div class="pictures">{"".join(figures)}</div>'


def write_report(
    path: Path,
    results: dict[str, Any],
    values: dict[str, list[float]],
    made: Sequence[Rendered],
    reference: Sequence[Rendered],
) -> None:
    title = escape(results["pictures"])
    numbers = "".join(f'<th class="number">{head}' for head in ("Value", "95% interval", "Samples"))
    heads = f"<th>Score{numbers}<th>Measured by"
    page = (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f"<title>Scores of {title}</title><style>{_STYLE}</style><h1>Scores of {title}</h1>"
        f"<table><tr>{heads}{''.join(_row(*pair) for pair in results['scores'].items())}</table>"
        "<p><small>Picture scores compare only for one network, render setting and sample count.</small>"
        f"{_plots(values)}<h2>The first buildings, unpicked</h2>{_pictures(made)}"
    )
    if reference:
        page += f"<h2>The reference: {escape(results['reference'])}</h2>{_pictures(reference)}"
    write_text(path, page)
