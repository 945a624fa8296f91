"""The places that a prop's declaration may name, and the options that follow from them."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..catalogue.dressing import classes_of
from ..catalogue.props.declaration import Prop
from .on_blocks import along_a_nave, round_the_top, up_the_tiers
from .on_land import Beside, OnApproach, in_courtyard, round_plot
from .on_others import at_pier, in_fence_gap, on_chimneys, on_pad, over_eaves, through_the_roof
from .on_roofs import OnDeck, OnRidge, OnTowers, on_eaves, on_slopes
from .on_walls import (
    HEAD,
    AtDoor,
    OnBays,
    OnWall,
    anywhere,
    by_entrance,
    high_up,
    in_sight,
    on_a_corner,
    on_show,
    over_the_entrance,
    under_eaves,
)
from .options import ALL, AT_STREET, IN_FRONT, NEAR_DOOR, OFF_TO_A_SIDE, OVER_OPENING, SHRINKING, WALKED, Option
from .plot import FRONT_FIRST
from .space import Taken
from .up_walls import up_bay, up_one_wall

_at = partial(Option, "")
_SHOWN, _EASED = FRONT_FIRST[:2], (1.0, 0.8)
_OVER_TRIM = OVER_OPENING | Taken.PARAPET
_PIERS = (0.5, -0.5, 0)
_LEVELS = ((0.5, 0), (0.25, 0), (0.75, 0))
_UP_A_GABLE = ((1, 3.2), (1, 2.4), (1, 1.6), (1, 0.7), (1, -0.5))
_MIDDLES = [_at(OnDeck("middle"), SHRINKING), _at(OnRidge("middle"), SHRINKING)]

STATIONS: dict[str, list[Option]] = {
    # On the land
    "door": [_at(NEAR_DOOR)],
    "against": [_at(Beside((0.05,), FRONT_FIRST, despite=OVER_OPENING))],
    "alongside": [_at(Beside((0.1, 0.8), prefer="front", despite=OVER_OPENING | Taken.FIXTURE | Taken.SHELTER))],
    "near": [_at(Beside((0.5, 2.0, 4.5), prefer="front"))],
    "front": [_at(IN_FRONT)],
    "street": [_at(AT_STREET)],
    "yard": [_at(Beside((1.0, 3.0, 6.0), prefer="front"))],
    "parked": [_at(Beside((1.2, 3.5, 6.5), FRONT_FIRST, "front"))],
    "beside": [_at(Beside((0.3, 1.5, 4.0), prefer="front", to_street=True))],
    "aside": [_at(OFF_TO_A_SIDE)],
    "towering": [_at(Beside((0.9, 2.5, 6.0), prefer="clear", to_street=True), towering=2.2)],
    "out": [_at(Beside((0.35, 1.5, 4.0), prefer="front", despite=OVER_OPENING))],
    "pair": [_at(OnApproach((1.0, 3.5, 6.0), (2.4, 3.6, 5.2)))],
    "way": [_at(OnApproach((0.2, 1.2, 3.0, 6.0), despite=WALKED | Taken.SHELTER))],
    "behind": [_at(Beside((0.05,), ("back", "left", "right", "front"), despite=OVER_OPENING | Taken.PATH))],
    "tiers": [_at(up_the_tiers, fitted=True)],
    "flyers": [_at(along_a_nave, fitted=True)],
    "court": [_at(in_courtyard, SHRINKING)],
    "moored": [_at(at_pier)],
    "landed": [_at(on_pad)],
    "plot": [_at(round_plot)],
    "gap": [_at(in_fence_gap), _at(OnApproach((3.5, 6.0, 9.0), despite=Taken.PATH))],
    # On roofs
    "deck": [_at(OnDeck(), SHRINKING)],
    "roof": [_at(OnDeck("middle"), SHRINKING)],
    "corners": [_at(OnDeck("corners"), _EASED)],
    "top": _MIDDLES,
    "summit": [_at(OnTowers()), *_MIDDLES],
    "ridge": [_at(OnRidge("any"))],
    "ridges": [_at(OnRidge("ridge", along=True))],
    "slope": [_at(partial(on_slopes, scatter=1.0))],
    "through": [_at(through_the_roof)],
    "cap": [_at(over_eaves, fitted=True)],
    "girdle": [_at(round_the_top, fitted=True)],
    "edge": [_at(on_eaves, SHRINKING)],
    "flue": [_at(on_chimneys)],
    # On walls
    "low": [_at(OnWall(((0, 1.7),), in_sight, _PIERS), _EASED)],
    "ground": [_at(OnWall(((0, 1.2), (0, 1.9)), in_sight, _PIERS), (1.25, 1.0, 0.75, 0.55))],
    "scattered": [_at(OnWall(_LEVELS, anywhere, _PIERS), (1.2, 0.95, 0.7))],
    "head": [_at(OnWall(((1, -0.9),), anywhere, _PIERS, despite=OVER_OPENING), _EASED)],
    "lintels": [_at(OnWall(((1, 0.6), (1, 0.1), (1, 1.3), HEAD), by_entrance), (1.2, 0.9, 0.7))],
    "face": [_at(OnWall(((0.5, 0), (1, 0)), on_show, despite=Taken.OPENING), SHRINKING)],
    "crest": [_at(OnWall(((0.5, 0), (0, 0)), high_up, despite=Taken.OPENING), SHRINKING)],
    "gable": [_at(OnWall(_UP_A_GABLE, high_up, despite=WALKED), _EASED)],
    "cornice": [
        _at(OnWall(((1, -1.3), (1, -1.9)), under_eaves, (0.4, -0.4), despite=_OVER_TRIM), (1.25, *SHRINKING), spacing=6)
    ],
    "parapet": [_at(OnWall(((1, -0.2),), over_the_entrance, despite=~Taken.DRESSING, partly=True), _EASED)],
    "blade": [_at(OnWall(((1, -0.6),), on_a_corner, (0.4, -0.4), despite=~Taken.DRESSING, partly=True), _EASED)],
    "storefront": [_at(OnBays(storeys=1, sides=_SHOWN, despite=OVER_OPENING), fitted=True)],
    "doorway": [_at(AtDoor(despite=~Taken(0)), grows=True, fitted=True)],
    "valance": [_at(AtDoor(2.55, despite=WALKED), grows=True, fitted=True)],
    # Along walls, a bay at a time
    "eaves": [_at(OnBays(level=(1, -0.55), top=True, despite=_OVER_TRIM), count=ALL)],
    "drip": [
        _at(OnBays(level=(1, -0.5), top=True, despite=_OVER_TRIM | Taken.FIXTURE | Taken.ROOF | Taken.WAY), count=ALL)
    ],
    "floors": [_at(OnBays(level=(1, -0.3), despite=_OVER_TRIM), count=200)],
    "lintel": [_at(OnBays(level=(1, -0.3), storeys=1, despite=_OVER_TRIM), count=ALL)],
    "sill": [_at(OnBays(level=(0, 1.2), storeys=1), count=ALL)],
    "fringe": [_at(OnBays(level=(0, 2.85), storeys=1, sides=_SHOWN, despite=OVER_OPENING), count=10)],
    "strung": [_at(OnBays(level=(1, -0.1), storeys=2, sides=_SHOWN, despite=_OVER_TRIM), count=16)],
    "upstairs": [_at(OnBays(level=(0.35, 0), lowest=1, sides=_SHOWN, scatter=3, despite=OVER_OPENING))],
    "foot": [_at(OnBays(storeys=1, despite=OVER_OPENING), count=ALL)],
    "panels": [_at(OnBays(storeys=1, despite=OVER_OPENING | Taken.FIXTURE), count=ALL)],
    "flank": [_at(OnBays(sides=_SHOWN[::-1], despite=_OVER_TRIM), count=24)],
    "climbing": [_at(up_bay), _at(up_one_wall)],
}


def options_of(prop: Prop) -> list[Option]:
    """A station that ends in "+" is used even if an earlier one had room."""
    options = []
    for body in prop.bodies:
        entries = classes_of(prop, body)[: 1 + (body.form == "slope")]
        spacing = 1.15 * float(np.ptp(entries[0].room[1])) if entries[0].rigid and "ridges" not in body.stations else 0
        options += [
            replace(
                each,
                name=entry.name,
                count=max(each.count, prop.count),
                also=station[-1] == "+" or bool(n),
                spacing=max(each.spacing, spacing),
                swells=prop.swells,
            )
            for station in body.stations.split()
            for each in STATIONS[station.rstrip("+")]
            for n, entry in enumerate(entries)
        ]
    return options
