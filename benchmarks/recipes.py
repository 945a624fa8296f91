"""Each type's recipe, with no network and no redraw: its real size, its variety and its soundness."""

import argparse
from random import Random

import numpy as np

from mansard import check
from mansard.engine.brief.sizes import footprint, grid_for
from mansard.engine.brief.traits import TRAITS
from mansard.engine.building_types import TYPES
from mansard.engine.procedural import fill_slots, plan_massing
from mansard.engine.procedural.design import make_design

_ASKABLE = sorted(TRAITS.keys() - {"type", "outline"})
_MOST_STOREYS = 6  # that are asked of any type


def row_for(name: str, count: int, traits: int) -> str:
    areas, massings, sound = [], set(), 0
    for seed in range(count):
        rng = Random(f"recipes {name} {seed}")
        asked = rng.sample(_ASKABLE, traits)
        wishes = {each: rng.choice(TRAITS[each][: _MOST_STOREYS if each == "storeys" else None]) for each in asked}
        design = make_design({"type": name, **wishes}, rng)
        massing = plan_massing(design, rng)
        grid = grid_for(massing, design.type, None, (rng.random(), rng.random()))
        order, states = fill_slots(massing, design, rng)
        areas.append(footprint(massing, grid))
        massings.add(massing.cells)
        sound += check(order.pieces(states)[0], grid).sound
    least, median, most = np.percentile(areas, [0, 50, 100])
    return f"| {name} | {least:.0f} | {median:.0f} | {most:.0f} | {len(massings)} | {sound} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="buildings of each type")
    parser.add_argument("--traits", type=int, default=0, help="random traits to ask of each")
    options = parser.parse_args()
    print("| Type | Least m² | Median m² | Most m² | Distinct | Sound |\n|---|---|---|---|---|---|")
    for name in TYPES:
        print(row_for(name, options.count, options.traits), flush=True)
