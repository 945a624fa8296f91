"""Whether a building costs as much in a long street as in a short one."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from timing import Release, seconds, table

import mansard

PROMPT, SEED = "market town street, 10 buildings", 5100
COUNTS = [int(each) for each in os.environ.get("MANSARD_STREETS", "10 300").split()]


def _costs(buildings: list[mansard.Building], folder: Path) -> dict[str, float]:
    import bpy

    from mansard.addon.scene.building import select
    from mansard.addon.scene.placement import place_all

    bpy.ops.wm.read_homefile(use_empty=True)
    scene, buttons, roots = bpy.context.scene, bpy.ops.mansard, []
    scene.mansard.kit = "stone"
    works: dict[str, Callable[[], object]] = {
        "Place, packed": lambda: roots.extend(place_all(buildings, scene, instanced=True)),
        "Export .glb": lambda: buttons.export_building(filepath=str(folder / "street.glb")),
        "Swap Kit": buttons.swap_kit,
        "Unpack": lambda: buttons.pack(packed=False),
        "Pack": buttons.pack,
    }
    costs = {}
    for name, work in works.items():
        select(roots)
        costs[name] = seconds(lambda work=work: (work(), bpy.context.view_layer.update())) / len(buildings)
    return costs


def measure(folder: str) -> list[dict[str, float]]:
    """The long street repeats the short one. Its meshes are then shared, so both runs find them built."""
    some = mansard.build_street(PROMPT, [[(0, 0), (300, 0)]], SEED).buildings
    streets = [
        [
            replace(each := some[number % len(some)], location=(each.location[0], 80 * (number // len(some)), 0))
            for number in range(count)
        ]
        for count in (len(some), *COUNTS)
    ]
    return [_costs(buildings, Path(folder)) for buildings in streets][1:]


def run(folder: Path, release: Release) -> None:
    short, long = release.probe("of_section", "street", folder)
    rows = (
        (name, f"{1000 * cost:.0f}", f"{1000 * long[name]:.0f}", f"{long[name] / cost:.2f}")
        for name, cost in short.items()
    )
    table("A street", ("Milliseconds a building", *(f"Of {count}" for count in COUNTS), "Ratio"), rows)
