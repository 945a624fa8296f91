"""A simple design."""

from ...brief.document import wants
from ...brief.measuring import ELABORATE_BLOCKS, look_of
from .draft import Draft

# The roles that may go, the first soonest, with the kinds of part that would keep them.
_SPARE = {
    "stair head": ("terrace",), "tower tier": ("tower", "spire"), "dormer": ("dormer",), "apse": (),
    "wing": ("wing", "garage"), "drum": ("dome",), "tower": ("tower", "spire", "dome"), "gateway": ("gateway",),
    "tier": ("terrace",),
}  # fmt: skip


def simplify(draft: Draft) -> None:
    """Blocks go with their mirror images, the smallest first, until few enough are left."""
    if draft.brief.get("detail") != "simple":
        return
    if not wants(draft.brief, "porch", "columns", "arcade"):
        draft.remove(draft.having("porch"))
    for role, kinds in _SPARE.items():
        is_kept = (
            wants(draft.brief, *kinds)
            or (role == "wing" and "plan" in draft.brief)
            or (role == "tier" and "storeys" in draft.brief)
        )
        for block in () if is_kept else sorted(draft.having(role), key=lambda each: each.area):
            if len(set(map(look_of, draft.blocks))) >= ELABORATE_BLOCKS:
                draft.remove(each for each in draft.blocks if look_of(each) == look_of(block))
