"""Rays through unpicked buildings of all types: whether doors swing clear, and what rooms see of their shell.

python benchmarks/interiors.py [BUILDINGS]

A leaf is turned as a game would turn it, from its object's pose. Nothing here reads the rules that hung it.
"""

import sys
from collections import Counter

import numpy as np
from assembly import Whole, placed, room_middles, tree_of

import mansard
from mansard.engine.building_types import TYPES
from mansard.engine.catalogue import Tag
from mansard.engine.looks.interiors import is_inner

RAYS_IN_A_CELL, MOST_CELLS = 150, 40
SLACK = 0.03  # metres that a leaf may be in its own frame


def swung(leaf, share):
    """Its triangles, less its rim, at a share of the way open."""
    own = (leaf.triangles - leaf.matrix[:3, 3]) @ np.linalg.inv(leaf.matrix[:3, :3]).T
    low, high = own.min(axis=(0, 1)), own.max(axis=(0, 1))
    middle, half = (low + high) / 2, (high - low) / 2
    own = middle + (own - middle) * [0.2, *(1 - SLACK / half[1:])]
    cos, sin = np.cos(angle := np.radians(leaf.hinge.amount * share)), np.sin(angle)
    sizes = np.linalg.norm(leaf.matrix[:3, :3], axis=0)
    return (
        own * sizes @ np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)]) @ (leaf.matrix[:3, :3] / sizes).T
        + leaf.matrix[:3, 3]
    )


def clashes(parts):
    """For each leaf that swings, what it strikes, or ""."""
    fixed = Whole([part for part in parts if not part.hinge])
    leaves = [part for part in parts if part.hinge and part.hinge.motion == "swing"]
    trees, found = (
        [tree_of(np.concatenate([swung(leaf, share) for share in (0.25, 0.5, 0.75, 1)])) for leaf in leaves],
        [],
    )
    places = np.array([leaf.matrix[:3, 3] for leaf in leaves])
    for number, (leaf, tree) in enumerate(zip(leaves, trees, strict=True)):
        struck = [fixed.label(triangle) for triangle, _ in fixed.tree.overlap(tree)[:1]]
        near = np.flatnonzero(np.linalg.norm(places - places[number], axis=1) < 4)
        struck += [leaves[other].name for other in near if other != number and tree.overlap(trees[other])]
        found.append(f"{leaf.name} strikes {struck[0]}" if struck else "")
    return found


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
    types, swings, seen = [name for name, each in TYPES.items() if each.main_type == name], Counter(), Counter()
    for seed in range(first, first + count):
        name = types[seed % len(types)]
        building = mansard.generate(brief={"type": name, "size": "small"}, seed=seed).building
        parts = placed(building, without=Tag(0))
        struck, own = Counter(clashes(parts)), sights(building, Whole(placed(building)))
        faults = {
            key: number
            for key, number in (struck + own).items()
            if key and key[0] not in ("inner", "other", "cladding")
        }
        print(seed, name, building.kit, faults or "", flush=True)
        swings, seen = swings + struck, seen + own
    print(f"{swings['']} of {swings.total()} leaves swing clear of pieces, dressing, furniture and each other.")
    for kind in ("gap", "back", "cladding", "inner", "other"):
        own = Counter({label: number for (each, label), number in seen.items() if each == kind})
        print(f"{kind}: {own.total()} of {seen.total()} rays", own.most_common(6) if len(own) > 1 else "")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:] or [56]))
