"""A stepped or a tapered profile."""

from ...brief.document import wants
from ...brief.ground import placed, size_in_cells
from ...brief.roles import CORE
from .draft import Draft
from .plans import make_plan
from .scaling import cells_across, resize
from .storeys import set_storeys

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


def conform_profile(draft: Draft) -> None:
    profile = draft.brief.get("profile")
    if profile == "stepped" and not draft.having("tier") and "units" not in draft.brief:
        _step(draft)
    for block in draft.having(*CORE) if profile == "tapered" else ():
        draft.swap(block, block._replace(profile="tapered"))
