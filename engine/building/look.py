"""A building's stored look: JSON data, of which finishes, conditions and dressing each have their own keys."""

from typing import Any

from ..validation import validate


def checked_look(look: Any) -> dict[str, Any]:
    """Raises Malformed. Keys that only a later release knows are let be."""
    # Here, since each of these is written in terms of a building.
    from ..conditions import check_conditions
    from ..dressing import check_dressing_look
    from ..furnishing.settings import check_furniture_look
    from ..looks.painting import check_finishes
    from ..looks.strokes import check_strokes
    from ..own_kits.supplies import check_stock_look
    from ..site.land import check_site_look

    validate(look, {"dressing_seed?": int}, "it")
    check_dressing_look(look)
    check_furniture_look(look)
    check_site_look(look)
    check_stock_look(look)
    check_conditions(look.get("conditions", {}))
    check_strokes(look.get("paint", []))
    if "finishes" in look:
        check_finishes(look["finishes"])
    return dict(look)
