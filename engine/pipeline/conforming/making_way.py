"""What a brief did not ask for gives way to what it did."""

from math import sqrt

from ...brief.document import is_detailed, least_of, parts_listed, wants
from ...brief.ground import edges_of, ground_of, placed, size_in_cells
from ...brief.roles import CROWNS
from ...brief.sizes import footprint
from ...building_types import TYPES
from ...massing import Massing
from .draft import Draft
from .scaling import cells_across, grow_to, resize

_AGAINST_A_WALL = ("fire escape", "outside stair", "bay window", "ladder", "spiral stair", "scaffolding")
_ON_A_TOWER = ("tower", "spire", "battlements", "lantern room", "telescope", "gateway", "courtyard")
_IN_THE_FRONT = ("door", "window", "shutters", "flower box", "shopfront", "bay window", "awning", "counter", "garage")
_SHELTERS = ("porch", "columns", "arcade", "pumps", "stalls", "anvil", "terrace", "balcony")
_GATED_FRONT = 6  # cells
_COMPACT = 300  # square metres
_ALWAYS = 0.9  # a chance
_CROWD, _ROOM_FOR_A_CROWD = 3, 4  # so many towers or domes need a body of so many cells each way


def drop_rivals(draft: Draft) -> None:
    """A tower would draw the eye from all that a detailed brief lists, and a porch would hide what is in the front."""
    habits, brief = TYPES[draft.kind.name].parts, draft.brief
    if not is_detailed(brief) and "low" not in brief.get("proportions", ()):
        return
    domes = draft.wanted("dome")
    is_crowned = draft.said("roof.form") in CROWNS or sum(map(least_of, domes)) > 1
    needs_one = wants(brief, *_ON_A_TOWER) or is_crowned or brief.get("detail") == "elaborate"
    if draft.said("roof.form") == "flat" and not domes:
        draft.remove(draft.having("drum"))
    is_one_great = any(ask.get("size") == "large" or ask.get("side") == "centre" for ask in domes)
    if is_one_great and draft.is_curved and not wants(brief, "wing", "courtyard") and "plan" not in brief:
        draft.remove(draft.having("wing"))  # or it would not be in their middle
    if (habits.get("towers", 0) < _ALWAYS and not needs_one) or (is_one_great and not wants(brief, "tower", "spire")):
        draft.remove(draft.having("tower", "tower tier"))
    is_walled = wants(brief, "gateway") and not wants(brief, *_SHELTERS) and brief.get("style") != "classical"
    for canopy in draft.having("canopy") if is_walled else ():
        # Its columns become walls, for the gateway to pierce.
        draft.swap(draft.main, placed(draft.main, edges_of(canopy))._replace(kind="body"))
        draft.remove([canopy])
        grow_to(draft, _GATED_FRONT, 0)
    if wants(brief, *_IN_THE_FRONT) and habits.get("columns", 0) < _ALWAYS and not wants(brief, *_SHELTERS):
        draft.remove(draft.having("porch"))


def draw_together(draft: Draft) -> None:
    """On a very large building, the small things that a detailed brief lists would be lost."""
    brief, area = draft.brief, footprint(Massing.of(draft.blocks), draft.grid)
    is_free = not brief.keys() & {"width", "depth", "size", "units", "plan", "rooms", "proportions"}
    if is_free and parts_listed(brief) > 1 and not draft.is_curved and not draft.parts("courtyard"):
        scale = min(sqrt(max(_COMPACT, 0.6 * draft.kind.medium[0]) / area), 1)
        resize(draft, *(max(round(count * scale), min(count, 4)) for count in cells_across(draft)))


def grow_for_a_crowd(draft: Draft) -> None:
    kinds = ("tower", "spire", *["dome"] * (not draft.is_a_hub))
    if any(least_of(ask) >= _CROWD for kind in kinds for ask in draft.asks(kind)):
        is_free = not draft.brief.keys() & {"width", "depth", "size", "units"} and not draft.parts("courtyard")
        x0, x1, y0, y1 = draft.bounds("main", "range", "wing")
        more = (max(_ROOM_FOR_A_CROWD + draft.is_curved - own, 0) * is_free for own in (x1 - x0, y1 - y0))
        resize(draft, *(count + extra for count, extra in zip(cells_across(draft), more, strict=True)))


def leave_the_metres_to_the_body(draft: Draft) -> None:
    """An apse or a tower would take too many of them for the roof to have the span that it needs."""
    if draft.brief.keys() & {"width", "depth"} and draft.least_span > 1:
        lengths = (draft.brief[key] / draft.grid.bay for key in ("width", "depth") if key in draft.brief)
        if min(lengths) < draft.least_span + 2:
            draft.remove(draft.having("apse", *["tower"] * (not wants(draft.brief, "tower", "spire"))))


def bare_a_wall(draft: Draft) -> None:
    """A peristyle shrinks to a portico, and a porch that hides all of a small front goes."""
    if not wants(draft.brief, *_AGAINST_A_WALL) or wants(draft.brief, "porch", "columns", "arcade"):
        return
    main = draft.main
    for canopy in draft.having("canopy") if min(size_in_cells(main)) > 1 and not draft.is_curved else ():
        if "width" not in draft.brief and "depth" not in draft.brief:
            draft.swap(canopy, canopy._replace(x0=main.x0, x1=main.x1, y0=main.y0))
    if any(ask.get("side") == "front" and ask.get("count") != 0 for ask in draft.asks("bay window")):
        front = {(x, main.y1) for x in range(main.x0, main.x1)}
        draft.remove(each for each in draft.having("porch") if front <= ground_of(each))
