"""From a prompt and some lines to a street."""

from collections import Counter
from typing import Any

from ..pipeline.limits import checked_seed
from ..site.ground import Ground
from ..steps import finish
from .layout import Layout, Scene
from .making import Maker, Work
from .plan import Plan, Street
from .reading import StreetBrief, read_street
from .roads import Roads, as_lines
from .settings import USUAL, StreetSettings
from .settlements import OLD_STYLES
from .surface import Surface, surface_of


def paved(
    street: StreetBrief, roads: Roads, settings: StreetSettings, plan: Plan, ground: Ground | None
) -> Surface | None:
    kind, style = street.settlement, street.shared["style"]
    usual = "cobbles" if kind.road == "asphalt" and style in OLD_STYLES else kind.road
    if (road := usual if settings.road == USUAL else settings.road) == "none":
        return None
    pavement = 0 if road == "dirt" else min(kind.pavement, settings.setback or kind.pavement)
    return surface_of(roads, road, pavement, [path for lot in plan.lots for path in lot.paths], ground)


def ignored_notes(street: StreetBrief) -> list[str]:
    return ["ignored: " + ", ".join(street.ignored)] * bool(street.ignored)


def street_steps(
    prompt: str,
    lines: Any,
    seed: int = 0,
    *,
    settings: StreetSettings | None = None,
    ground: Ground | None = None,
    scene: Scene | None = None,
    **options: Any,
) -> Work[Street]:
    """Yields the share done. `lines` are in metres and Blender's frame, and `options` are `generate`'s."""
    street, settings = read_street(prompt), settings or StreetSettings()
    width = settings.road_width or street.settlement.road_width
    roads = Roads(as_lines(lines), width)
    layout = Layout(street, roads, settings, checked_seed(seed), Maker(ground, options), scene or Scene())
    yield from layout.steps()
    plan = Plan(layout.lots, roads.lines, width, layout.heart, layout.roster.drawn, layout.filling)
    missing = [
        f"no room for {words}" + f" ({count} missing)" * (count > 1) for words, count in Counter(layout.missing).items()
    ]
    if (total := sum(lot.count for lot in plan.lots)) < street.most == layout.most:
        missing.append(f"only {total} of the {street.most} buildings fit along this curve")
    notes = [*dict.fromkeys(layout.notes), *ignored_notes(street)]
    return Street(layout.built, plan, paved(street, roads, settings, plan, ground), missing, notes)


def build_street(prompt: str, lines: Any, seed: int = 0, **options: Any) -> Street:
    """Run `street_steps` to its end."""
    return finish(street_steps(prompt, lines, seed, **options))
