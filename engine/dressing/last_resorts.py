"""Where dressing that was asked for goes when none of its usual places has room."""

from ..catalogue.dressing import ENTRIES
from .kinds import KINDS
from .on_land import Beside
from .on_roofs import OnDeck, OnRidge, on_eaves
from .on_walls import HEAD, OnWall
from .options import Option
from .plot import FRONT_FIRST, Rule

_ANYWHERE: dict[str, tuple[Rule, ...]] = {
    "cell": (OnDeck(), OnRidge("any"), on_eaves),
    "side": (OnWall((HEAD, (0.55, 0), (0, 0.1), (1, 0.6))),),
    "floor": (Beside((2.0, 5.0, 8.0, 12.0), FRONT_FIRST),),
}
_NEED_THEIR_PLACE = ("telescope", "water_wheel", "doorsteps", "smoke")


def last_resorts(kind: str) -> list[Option]:
    """Wherever one of its classes will go, smaller if need be."""
    entries = [ENTRIES[name] for name in dict.fromkeys(option.name for option in KINDS[kind])]
    fitted = {option.name for option in KINDS[kind] if option.fitted}
    return [
        Option(entry.name, rule, (1.0,) if entry.place == "floor" else (0.8, 0.6, 0.4))
        for entry in entries
        if entry.rigid and entry.name not in fitted and entry.counts == 1 and entry.name not in _NEED_THEIR_PLACE
        for rule in _ANYWHERE[entry.place]
    ]
