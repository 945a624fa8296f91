"""Whether costs grow faster than the work: a building of ten times the pieces, and a street of a hundred."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import bpy
from timing import office, process, seconds, table

import mansard
from mansard.engine.brief.traits import TRAITS

SIZES = ((3, 3, 4), (9, 7, 10))
STREET = 100


def _clear() -> None:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections, *bpy.data.node_groups])
    bpy.context.view_layer.update()


def _per_piece(folder: Path) -> None:
    buildings = {size: office(*size) for size in SIZES}
    works: dict[str, Callable[..., object]] = {
        "Generate": lambda size, _: office(*size),
        "Check": lambda _, building: mansard.check(building.pieces, building.grid),
        "Place": lambda _, building: mansard.place(building, bpy.context.scene),
        **{
            f"Export {suffix}": lambda _, building, suffix=suffix: mansard.save(building, folder / f"a{suffix}")
            for suffix in (".json", ".glb", ".fbx", ".usdc", ".obj", ".blend")
        },
    }

    def row(name: str) -> tuple[str, ...]:
        repeats = 1 if name.startswith("Export") else 3
        small, large = (
            1e6 * seconds(partial(works[name], size, building), repeats, _clear) / len(building.pieces)
            for size, building in buildings.items()
        )
        return name, f"{small:,.0f}", f"{large:,.0f}", f"{large / small:.2f}"

    table(
        ("Microseconds a piece", *(f"At {len(each.pieces):,}" for each in buildings.values()), "Ratio"), map(row, works)
    )


def _against_bare_objects() -> None:
    building = office(7, 5, 7)
    mansard.place(building, bpy.context.scene)

    def bare() -> None:
        collection, mesh = bpy.data.collections.new("bare"), bpy.data.meshes[0]
        bpy.context.scene.collection.children.link(collection)
        for _ in range(len(building.pieces)):
            collection.objects.link(bpy.data.objects.new("bare", mesh))

    def row(name: str, after: Callable[[], object]) -> tuple[str, ...]:
        works = (bare, partial(mansard.place, building, bpy.context.scene))
        least, ours = (seconds(lambda work=work: (work(), after()), 5, _clear) for work in works)
        return name, f"{1000 * least:.0f}", f"{1000 * ours:.0f}", f"{ours / least:.2f}"

    rows = [row("Alone", lambda: None), row("With Blender's update", bpy.context.view_layer.update)]
    table((f"Placing {len(building.pieces):,} pieces", "Bare objects, ms", "Ours, ms", "Ratio"), rows)


def _street(folder: Path) -> None:
    types, buildings = TRAITS["type"], list[mansard.Building]()
    taken = seconds(
        lambda: buildings.extend(mansard.generate(types[n % len(types)], 9000 + n).building for n in range(STREET))
    )
    print(f"\nA street of {STREET}: {sum(len(each.pieces) for each in buildings):,} pieces, generated in {taken:.0f} s")

    def row(name: str, instanced: bool) -> tuple[str, ...]:
        def place() -> None:
            for number, building in enumerate(buildings):
                bpy.context.scene.cursor.location.x = 100 * number
                mansard.place(building, bpy.context.scene, instanced=instanced)
            bpy.context.view_layer.update()

        def add_one() -> None:
            bpy.context.scene.collection.objects.link(bpy.data.objects.new("one more", None))
            bpy.context.view_layer.update()

        _clear()
        placing, reading = seconds(place), seconds(partial(mansard.read_scene, bpy.data.collections[0].objects[0]))
        bpy.ops.wm.save_as_mainfile(filepath=str(path := folder / "street.blend"), compress=False)
        opening, peak = process("-c", f"import bpy; bpy.ops.wm.open_mainfile(filepath={str(path)!r})")
        cells = (f"{placing:.1f}", f"{opening:.1f}", f"{peak:,.0f}", f"{path.stat().st_size / 2**20:.0f}")
        return name, f"{len(bpy.data.objects):,}", *cells, f"{1000 * seconds(add_one):,.0f}", f"{1000 * reading:,.0f}"

    # Every kit's meshes, which neither row then pays for.
    for building in buildings:
        mansard.place(building, bpy.context.scene, instanced=True)
    heads = (
        "",
        "Objects",
        "Placing, s",
        "Opening, s",
        "Its peak, MB",
        ".blend, MB",
        "Adding an object, ms",
        "Reading one back, ms",
    )
    table(heads, [row("Packed", True), row("As objects", False)])


def run(folder: Path) -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    _against_bare_objects()
    _per_piece(folder)
    _street(folder)
    bpy.ops.wm.read_homefile(use_empty=True)
