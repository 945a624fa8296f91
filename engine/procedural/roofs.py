"""From a roof's form, as a brief names it, to the roof of a block."""

CENTRAL_FORMS = ("conical", "dome", "onion")
# Beside a main block whose form would not suit a lesser one.
LESSER_FORMS = {"conical": "hipped", "onion": "hipped", "dome": "flat", "sawtooth": "flat", "shed": "flat"}
LESSER_FORMS |= {"gambrel": "gabled", "tiered": "swept"}
_RIDGED_FORMS = ("gabled", "gambrel", "barrel", "sawtooth")


def roof_named(form: str, ridge: str, low: bool = False) -> str:
    """`ridge` is the axis that it runs along. The name of a roof is returned as it is."""
    if form == "shed":
        return {"x": "shed_back", "y": "shed_left"}[ridge]
    name = f"{form}_{ridge}" if form in _RIDGED_FORMS else form
    return f"low_{name}" if low and form in ("gabled", "hipped") else name
