"""Rays through unpicked buildings of all types: what rooms see of their shell.

python benchmarks/interiors.py [BUILDINGS]
"""

import sys
from collections import Counter

import numpy as np
from assembly import Whole, placed, room_middles

import mansard
from mansard.engine.building_types import TYPES
from mansard.engine.looks.interiors import is_inner

RAYS_IN_A_CELL, MOST_CELLS = 150, 40


def sights(building, whole):
    """What rays from the rooms meet first. Glass stops them, so one that meets nothing has found a gap."""
    rng, seen = np.random.default_rng(0), Counter()
    for eye in rng.permutation(room_middles(building))[:MOST_CELLS].tolist():
        hits = [(whole.tree.ray_cast(eye, way), way) for way in rng.normal(size=(RAYS_IN_A_CELL, 3)).tolist()]
        backs = [normal is not None and normal.dot(way) > 0 for (_, normal, _, _), way in hits]
        if np.mean(backs) > 0.3:  # the eye is in a stair
            continue
        for ((_, _, triangle, _), _), is_back in zip(hits, backs, strict=True):
            role = None if triangle is None else whole.roles[triangle]
            kind = (
                "gap"
                if role is None
                else "back"
                if is_back
                else "cladding"
                if role in ("wall", "roof", "plinth")
                else "inner"
                if is_inner(role)
                else "other"
            )
            seen[kind, "" if role is None or kind in ("inner", "other") else whole.label(triangle)] += 1
    return seen


def main(count, first=0):
    types, seen = [name for name, each in TYPES.items() if each.main_type == name], Counter()
    for seed in range(first, first + count):
        name = types[seed % len(types)]
        building = mansard.generate(brief={"type": name, "size": "small"}, seed=seed).building
        seen += (own := sights(building, Whole(placed(building))))
        print(
            seed, name, building.kit, {key: n for key, n in own.items() if key[0] in ("gap", "back")} or "", flush=True
        )
    for kind in ("gap", "back", "cladding", "inner", "other"):
        own = Counter({label: number for (each, label), number in seen.items() if each == kind})
        print(f"{kind}: {own.total()} of {seen.total()} rays", own.most_common(6) if len(own) > 1 else "")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:] or [56]))
