"""A stepped, a tapered or a rounded profile."""

from ...brief.document import wants
from ...brief.ground import placed, size_in_cells
from ...brief.roles import BODY, CORE
from ...brief.themes import is_a_step_pyramid
from .draft import Draft
from .plans import make_plain, make_plan
from .scaling import cells_across, resize
from .storeys import set_storeys

_PYRAMID_STOREYS = 5
_MOST_STEPS, _LEAST_TOP = 4, 2  # the second in cells


def _step(draft: Draft) -> None:
    """Each level stands back from the front and the right, and from the other sides too if there is room."""
    if "storeys" not in draft.brief:
        set_storeys(draft, max(draft.storeys, 3))
    if "plan" not in draft.brief and not draft.is_curved:
        make_plan(draft, "rectangle")
    draft.remove(draft.having("stair head", *("tower", "drum") * (not wants(draft.brief, "tower", "spire", "dome"))))
    storeys = draft.storeys
    levels = min(storeys, _MOST_STEPS)
    more = [
        max(_LEAST_TOP + levels - 1 - own, 0) * (key not in draft.brief)
        for own, key in zip(size_in_cells(draft.main), ("width", "depth"), strict=True)
    ]
    resize(draft, *(count + extra for count, extra in zip(cells_across(draft), more, strict=True)))
    main = draft.main
    spare = min(size_in_cells(main)) - _LEAST_TOP
    is_centred = draft.is_curved or spare >= 2 * (levels - 1)
    if (levels := min(levels, 1 + spare // (1 + is_centred))) < 2:
        return
    tiers = [
        placed(main, (main.x0 + n * is_centred, main.x1 - n, main.y0 + n * is_centred, main.y1 - n))._replace(
            storeys=round(storeys * (n + 1) / levels), roof="flat", kind="body", name="", profile="plumb"
        )
        for n in range(levels)
    ]
    draft.swap(main, tiers[0])
    draft.add(*tiers[1:])


def _step_a_pyramid(draft: Draft) -> None:
    """Steps of a storey each, under a shrine."""
    is_counted = "storeys" in draft.brief or "height" in draft.brief
    storeys = max(draft.storeys, 2) if is_counted else _PYRAMID_STOREYS
    x0, x1, y0, y1 = draft.bounds(*CORE)
    sides = [
        own if key in draft.brief else 2 * min(storeys, 7) for key, own in (("width", x1 - x0), ("depth", y1 - y0))
    ]
    levels = min(storeys, (min(sides) + 1) // 2)
    main = draft.main._replace(kind="hall", roof="flat", profile="plumb", shape="square", name="", pitch=0)
    draft.blocks = tuple(
        placed(main, (n, sides[0] - n, n, sides[1] - n))._replace(storeys=round(storeys * (n + 1) / levels))
        for n in range(levels)
    )


def _round_the_corners(draft: Draft) -> None:
    make_plain(draft)
    if len(draft.having(*BODY)) == 1 and not draft.needs_straight_walls and draft.main.roof == "flat":
        draft.remove(draft.having("stair head", *["porch"] * (not wants(draft.brief, "porch", "columns", "arcade"))))
        draft.swap(draft.main, draft.main._replace(shape="round"))


def add_base(draft: Draft) -> None:
    """A broad one, that the rest rises from. It takes the place of all that is as low."""
    storeys = draft.brief.get("base_storeys", 0)
    if 0 < storeys < draft.main.storeys and not draft.brief.keys() & {"width", "depth", "plan", "units"}:
        draft.remove(each for each in draft.blocks if each.storeys <= storeys)
        x0, x1, y0, y1 = draft.bounds(*BODY)
        draft.add(draft.new("body", (x0 - 2, x1 + 2, y0 - 1, y1 + 2), storeys))


def _undome(draft: Draft) -> None:
    """A dome that nobody asked for would leave no wall to slope."""
    if draft.is_a_hub and not draft.wanted("dome") and not draft.brief.keys() & {"plan", "roof"}:
        make_plan(draft, "rectangle")
        draft.remove(draft.having("drum"))
        draft.swap(draft.main, draft.main._replace(roof="flat"))


def conform_profile(draft: Draft) -> None:
    profile = draft.brief.get("profile")
    if (
        is_a_step_pyramid(draft.brief)
        and draft.brief.get("plan") in (None, "square")
        and draft.brief.get("storeys") != 1
    ):
        _step_a_pyramid(draft)
    if profile == "rounded":
        _round_the_corners(draft)
    if profile == "stepped" and not draft.having("tier") and "units" not in draft.brief:
        _step(draft)
    if profile == "tapered":
        _undome(draft)
    # A gateway needs plumb walls.
    for block in draft.having(*CORE) if profile == "tapered" and not draft.wanted("gateway") else ():
        draft.swap(block, block._replace(profile="tapered"))
