"""Props: kinds of dressing that are each declared in one statement, in a module here."""

from . import defence, future, grounds, ornament, structures, tokens, transport, works
from .declaration import Prop

PROPS: dict[str, Prop] = {
    each.kind: each
    for module in (works, transport, future, defence, ornament, grounds, structures, tokens)
    for each in module.DECLARED
}


def is_countable(kind: str) -> bool:
    """One frieze, fence or coat of camouflage is as many items as it takes."""
    body = PROPS[kind].bodies[0] if kind in PROPS else None
    return not body or not (body.form == "band" or body.stations in ("scattered", "ground", "ridges", "flank", "deck"))


def needs_a_flat_roof(kind: str, side: str | None) -> bool:
    """As a pool on the roof does, and a dish there does not."""
    bodies = PROPS[kind].bodies if kind in PROPS else ()
    stations = {station for body in bodies for station in body.stations.split()}
    stands = all(body.form == "land" or body.stations == "deck" for body in bodies)
    return bool(bodies) and (stations == {"deck"} or (side == "top" and stands))
