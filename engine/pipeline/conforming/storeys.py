"""The number of storeys, a lived-in attic, and a jetty."""

from ...brief.conflicts import UPSTAIRS
from ...brief.document import Brief, is_detailed, wants
from ...brief.ground import ground_of, placed, size_in_cells
from ...brief.roles import ALOFT, ATTIC, BODY, CLOSED, CROWNS, OPEN
from ...brief.traits import height_of
from ...massing import MAX_STOREYS
from ...massing.roofs import form_of
from .draft import Draft
from .scaling import cells_across

_LOW_RISE = 5  # storeys
_UPSTAIRS_OR_FLAT = ("outside stair", "gateway")


def set_storeys(draft: Draft, count: int) -> None:
    """What rose over the body still does by as much, and what was lower keeps its share."""
    now, count = draft.storeys, min(max(count, 1), MAX_STOREYS)
    if count == now:
        return

    def storeys(old: int, role: str) -> int:
        if role in (*OPEN, "gateway", "arcade"):
            return (
                count
                if role in OPEN and old == now and (now > 1 or role == "canopy")
                else min(old, max(count - (role not in OPEN), 1))
            )
        if old >= now:
            return min(old + count - now, MAX_STOREYS)
        annexe = role in ("wing", "apse") and (draft.is_a_tower or old == 1)
        return min(old, count) if annexe else max(round(old * count / now), 1)

    draft.blocks = tuple(
        block._replace(storeys=storeys(block.storeys, role), base=min(block.base, count - 1))
        for block, role in zip(draft.blocks, draft.roles, strict=True)
    )
    draft.tidy()


def _is_giant(part: Brief) -> bool:
    return part["kind"] in ("columns", "porch") and part.get("proportion") == "tall"


def least_storeys(brief: Brief) -> int:
    parts = [part for part in brief.get("parts", ()) if part.get("count") != 0]
    return max(
        (
            max(part.get("storey", 1), 1 + (part["kind"] in (*UPSTAIRS, *_UPSTAIRS_OR_FLAT) or _is_giant(part)))
            for part in parts
        ),
        default=1,
    )


def _is_lofty(draft: Draft) -> bool:
    """A town house is known by its height, and a hall's storeys are only the height of its walls."""
    return draft.main.kind == "hall" or (draft.kind.main_type == "townhouse" and "units" not in draft.brief)


def conform_storeys(draft: Draft) -> None:
    brief, count, usual = draft.brief, draft.storeys, draft.kind.storeys
    proportions = brief.get("proportions", ())
    if "storeys" in brief:
        count = int(brief["storeys"])
    else:
        count = max(*usual, 2, count) if "tall" in proportions else min(usual) if "low" in proportions else count
        if brief.keys() & {"width", "depth"} and not draft.is_a_tower and "tall" not in proportions:
            # The type's usual storeys would make a tower of a small plan.
            count = min(count, max(min(usual), 2 * min(cells_across(draft)) - 1))
        if is_detailed(brief) and max(usual) <= _LOW_RISE and not (draft.is_a_tower or proportions or _is_lofty(draft)):
            count = min(count, max(min(usual), 2))  # more would dwarf its parts
        if "rise" in brief and height_of(count) != brief["rise"]:
            count = 6 if brief["rise"] == "high-rise" else min(max(count, 2), 5)
        count = max(count, least_storeys(brief))
    set_storeys(draft, count)
    # A hall has no upper floor to step out from.
    is_floored = brief.get("storeys", 0) > 2 and draft.kind.family == "work"
    if (is_floored or wants(brief, *UPSTAIRS, "outside stair")) and all(
        block.kind != "body" or block.storeys < 2 for block in draft.blocks
    ):
        draft.swap(draft.main, draft.main._replace(kind="body") if draft.main.kind == "hall" else draft.main)


def conform_jetty(draft: Draft) -> None:
    wanted = wants(draft.brief, "jetty")
    if wanted is None or (wanted and draft.main.profile == "jettied" and draft.main.storeys > 1):
        return
    for block in draft.having(*(BODY if wanted else CLOSED)):
        if block.storeys > 1 if wanted else block.profile == "jettied":
            draft.swap(block, block._replace(profile="jettied" if wanted else "plumb"))


def has_attic(draft: Draft) -> bool:
    return bool(draft.brief.get("storeys", 0) % 1)


def add_attic(draft: Draft) -> None:
    """A storey of rooms under the ridge, whose roof is the main one's. The cells under the eaves stay roof space."""
    host = max(draft.having(*BODY), key=lambda each: (each.storeys, each.area))
    (width, depth), form = size_in_cells(host), form_of(host.roof).said
    if (
        not has_attic(draft)
        or host.storeys == MAX_STOREYS
        or draft.said("roof.form")
        not in (None, "pitched", "gabled", "hipped", "mansard", *CROWNS * (form not in CROWNS))
    ):
        return
    form = (
        form
        if form == draft.said("roof.form") or (form in ("gabled", "hipped") and min(width, depth) > 3)
        else "gabled"
    )
    ridge = host.roof[-1] if host.roof[-2:] in ("_x", "_y") else "x" if width >= depth else "y"
    if (depth if ridge == "x" else width) < draft.least_span:
        ridge = "y" if ridge == "x" else "x"
    gabled = form == "gabled"
    dx, dy = (int(not gabled or ridge == axis) for axis in "yx")
    attic = placed(host, (host.x0 + dx, host.x1 - dx, host.y0 + dy, host.y1 - dy))
    if min(size_in_cells(attic)) < 1 or attic.area < 2:
        return
    outer = f"gabled_{ridge}" if gabled else form
    inner = "low_hipped" if form == "mansard" else outer
    draft.swap(host, host._replace(roof=outer, kind="body", pitch=0))
    draft.remove(each for each in draft.having("dormer") if ground_of(each) & ground_of(host))
    for block in (each for each in draft.having(*ALOFT) if ground_of(each) & ground_of(host)):
        draft.swap(
            block,
            block._replace(storeys=min(max(block.storeys, host.storeys + min(width, depth) // 2 + 1), MAX_STOREYS)),
        )
    draft.add(attic._replace(kind="body", storeys=host.storeys + 1, roof=inner, name=ATTIC, pitch=0))
