"""Random drags of the Shape tool: is the result sound, is any piece harmed, and is each one undo step?"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, count, islice

import numpy as np
from blockouts import any_l_or_u, mesh_of

import mansard
from mansard.engine.brief.traits import TRAITS
from mansard.engine.building.file import Building
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CELL, CLASS_INDEX, IS_SLAB
from mansard.engine.massing.blocks import SIDES
from mansard.engine.pipeline.results import Edit
from mansard.engine.reshaping.preview import Previewer

SOURCES = ("Generated",) * 6 + ("On a slope", "From a blockout", "In 0.1's classes", "A bare file")
HANDLES = (*SIDES, "top", "top", "move", "move", "pitch")
_DRAGS_EACH = 10
_NEAR = 2.6  # cells from a block's walls

Rng = np.random.Generator
Drag = tuple[str, str, tuple[int, int]]  # a block, its handle, and the steps


def building_of(number: int) -> Building:
    rng, source = np.random.default_rng(number), SOURCES[number % len(SOURCES)]
    kind = TRAITS["type"][(number * 7 + number // len(SOURCES)) % len(TRAITS["type"])]
    if source == "From a blockout":
        return mansard.fill_blockout(kind, *mesh_of(any_l_or_u(rng)), number, furniture=0).building
    building = mansard.generate("", number, brief={"type": kind}, furniture=0).building
    if source == "On a slope":
        corners = 200 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        ground = mansard.Ground(np.column_stack([corners, corners @ rng.uniform(-0.2, 0.2, 2)]), [(0, 1, 2), (0, 2, 3)])
        return mansard.fit_to_ground(building, ground).building
    if source == "In 0.1's classes":
        return mansard.official(building)
    return Building(building.pieces, grid=building.grid) if source == "A bare file" else building


def with_artists_work(building: Building, rng: Rng) -> tuple[Building, np.ndarray]:
    """In one building of four, a piece is locked, and the artist's beam leans on another. Returns a mask of both."""
    pieces = building.pieces
    if rng.random() > 0.25:
        return building, np.zeros(len(pieces), bool)
    beam = Pieces.upright(
        np.array([CLASS_INDEX["beam"]]), rng.choice(pieces.positions[IS_SLAB[pieces.classes]], 1), np.zeros(1, int)
    )
    pieces += replace(beam.moved((0, 0, 60)), rotations=np.array([(0.0, 20, 30)]))
    return replace(building, pieces=pieces), np.isin(
        np.arange(len(pieces)), (rng.integers(len(pieces)), len(pieces) - 1)
    )


def change_of(blocks: mansard.Blocks, drag: Drag) -> object:
    from mansard.addon.ui.handles import change_for

    return change_for(drag[1], drag[0], drag[2], blocks.pitch(drag[0]))


def random_drag(previewer: Previewer, rng: Rng, stops: Counter) -> Drag | None:
    """As the tool has it: a drag stops at the last place that the block can reach, and says why."""
    blocks = previewer.blocks
    for _ in range(20):
        block, handle = blocks.blocks[rng.integers(len(blocks.blocks))].name, str(rng.choice(HANDLES))
        steps = np.array([rng.choice([-3, -2, -1, 1, 2, 3, 4]), rng.integers(-2, 3) * (handle == "move")])
        most = np.abs(steps).max()
        for share in np.arange(most, 0, -1) / most:
            drag = block, handle, tuple((np.rint(steps * share).astype(int) * (5 if handle == "pitch" else 1)).tolist())
            try:
                previewer.of(change_of(blocks, drag))
            except mansard.MansardError:
                continue
            stops["short"] += share < 1
            return drag
        stops["at once"] += 1
    return None


def harm(before: Building, held: np.ndarray, edit: Edit) -> str:
    """A held piece is where it was; any kept one is the same but for a move by whole cells; and far ones are kept."""
    old, after = before.pieces[edit.kept], edit.building
    kept = after.pieces[: len(edit.kept)]
    moves = kept.positions - old.positions
    if kept != replace(old.moved(moves), floors=old.floors + moves[:, 2] // CELL) or (moves % CELL).any():
        return "a kept piece changed"
    stays = np.zeros(len(before.pieces), bool)
    stays[edit.kept] = np.abs(after.grid.centres(kept) - before.grid.centres(old)).max(axis=1) < 0.001
    if not stays[held].all():
        return "a locked or own piece moved or went"
    one, other = ({b.moved(*each.first_cell) for b in each.blocks} for each in map(mansard.Blocks, (before, after)))
    near, (x, y) = np.zeros(len(stays), bool), before.pieces.positions[:, :2].T / CELL + 0.5
    for block in one ^ other:
        near |= (x > block.x0 - _NEAR) & (x < block.x1 + _NEAR) & (y > block.y0 - _NEAR) & (y < block.y1 + _NEAR)
    return "" if stays[~near].all() else "far"


def placed(building: Building, locked: np.ndarray) -> str:
    """Alone in the scene. Returns its name, since an undo ends every reference."""
    import bpy

    from mansard.addon.scene.building import SceneBuilding

    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections, *bpy.data.meshes])
    root = mansard.place(building, bpy.context.scene, kit="blockout", low_detail=True)
    for piece in compress(SceneBuilding(root).objects, locked):
        piece["mansard_locked"] = True
    bpy.context.view_layer.objects.active = root
    bpy.ops.ed.undo_push()
    return root.name


def dragged(name: str, drag: Drag, seed: int) -> tuple[Building, Edit, bool]:
    """By the operator. The building as the scene had it, what its objects became, and whether one undo took it back."""
    import bpy

    from mansard.addon.scene.building import SceneBuilding

    def objects() -> dict[int, tuple]:
        return {
            each.session_uid: (each.name, each.data and each.data.name, *each.location) for each in bpy.data.objects
        }

    old = SceneBuilding(root := bpy.data.objects[name])
    numbers, before = {each.session_uid: number for number, each in enumerate(old.pieces)}, objects()
    bpy.context.scene.mansard.edit_seed, (block, handle, (by, forward)) = seed, drag
    pitch = mansard.Blocks(old.building).pitch(block)
    bpy.ops.mansard.drag_block("EXEC_DEFAULT", True, block=block, handle=handle, by=by, forward=forward, pitch=pitch)
    new = SceneBuilding(root)
    sources = np.array([numbers.get(each.session_uid, len(numbers)) for each in new.pieces])
    order = np.argsort(sources, kind="stable")
    after, kept = replace(new.building, pieces=new.building.pieces[order]), np.sort(sources[sources < len(numbers)])
    edit = Edit(after, mansard.check_building(after), 0, kept, len(numbers) - len(kept))
    bpy.ops.ed.undo()
    return old.building, edit, objects() == before


def outcomes_on(which: int, stops: Counter) -> Iterator[Counter]:
    """What came of each drag of one building. Each starts from the building as it was made."""
    if not mansard.check_building(whole := building_of(which)).sound:
        stops["unsound before"] += 1
        return
    building, held = with_artists_work(whole, np.random.default_rng([0, which]))
    locked = held & (np.arange(len(held)) < len(whole.pieces))
    name, previewer = placed(building, locked), Previewer(building, locked)
    for number in range(which * _DRAGS_EACH, (which + 1) * _DRAGS_EACH):
        if not (drag := random_drag(previewer, np.random.default_rng([1, number]), stops)):
            continue
        try:
            before, edit, is_undone = dragged(name, drag, number)
        except RuntimeError as error:
            if "Traceback" in str(error):
                raise
            print(number, drag, error)
            yield Counter(drags=1, refused=1)
            continue
        row = Counter({"drags": 1, "sound" if edit.report.sound else "unsound": 1, "undone": int(is_undone)})
        if harmed := harm(before, held, edit):
            row["far" if harmed == "far" else "harmed"] += 1
        if harmed or not (is_undone and edit.report.sound):
            print(number, drag, harmed, f"undone: {is_undone}", f"sound: {edit.report.sound}", flush=True)
        yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--drags", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    mansard.register()
    rows, stops = defaultdict(Counter), Counter()
    outcomes = ((which, row) for which in count(options.seed) for row in outcomes_on(which, stops))
    for which, row in islice(outcomes, options.drags):
        rows[SOURCES[which % len(SOURCES)]] += row
    heads = ("Refused", "Delivered unsound", "Kept pieces harmed", "Pieces replaced far off", "One undo step")
    print("| Buildings | Drags | Sound |", " | ".join(heads), "|\n" + "|---" * 8 + "|")
    for name, row in [*rows.items(), ("All", sum(rows.values(), Counter()))]:
        counts = (str(row[key]) for key in ("refused", "unsound", "harmed", "far", "undone"))
        print("|", " | ".join([name, str(row["drags"]), f"{row['sound'] / row['drags']:.1%}", *counts]), "|")
    print(f"Stopped: {dict(stops)}")


if __name__ == "__main__":
    main()
