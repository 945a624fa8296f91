"""A step of a drag beside release 0.1's Regenerate button, on buildings of as many pieces. In processor time.

`--old` is the folder that holds release 0.1's `mansard` package.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

import bpy
import numpy as np

import mansard

PROMPTS = ("two storey house", "mansion", "large castle")
OLD_PROMPTS = ("small house", "house", "villa", "mansion", "castle", "large castle")
SEEDS, PRESSES, BAYS = range(2), 5, (1, 2, 3)


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """Of the work, and of Blender's bringing the scene up to date after it, as it does before a redraw."""
    start = time.process_time()
    work()
    done = time.process_time()
    bpy.context.view_layer.update()
    return done - start, time.process_time() - done


def placed(building: object) -> object:
    bpy.ops.wm.read_homefile(use_empty=True)
    root = mansard.place(building, bpy.context.scene)
    bpy.context.view_layer.update()
    return root


def regenerating(counts: list[int]) -> Iterator[tuple[int, float]]:
    """In release 0.1: one wall of one storey is selected, which is the least that a drag changes."""
    buildings = [mansard.generate(prompt, seed).building for prompt in OLD_PROMPTS for seed in range(4)]
    for count in counts:
        building = min(buildings, key=lambda each: abs(len(each.pieces) - count))
        root = placed(building)
        wall = np.flatnonzero(mansard.select(building, facade="right", storey=1))
        for piece in np.take(root.users_collection[0].objects[1:], wall):
            piece.select_set(True)
            bpy.context.view_layer.objects.active = piece
        times = [sum(seconds(bpy.ops.mansard.regenerate)) for _ in range(1 + PRESSES)]
        yield len(building.pieces), float(np.median(times[1:]))


def dragging(building: mansard.Building) -> tuple[list, ...]:
    """The times to take hold, of each step, and to make the true meshes at rest. Outer faces and tops are dragged."""
    from mansard.addon.scene.building import editable
    from mansard.addon.scene.drag_view import DragView
    from mansard.engine.massing.blocks import SIDES
    from mansard.engine.reshaping.draft import reach_of

    root, starts, steps, rests = placed(building), [], [], []
    blocks = [block for block in mansard.Blocks(building).blocks if block.kind not in ("arch", "dormer")]
    for block in blocks[:: len(blocks) // 4 + 1]:
        side = SIDES[max(range(4), key=lambda turn: reach_of(block, turn) - max(reach_of(b, turn) for b in blocks))]
        for drag in (
            [mansard.MoveFace(block.name, side, n) for n in BAYS],
            [mansard.RaiseBlock(block.name, n) for n in BAYS],
        ):
            views = []
            starts.append(seconds(lambda views=views, name=block.name: views.append(DragView(editable(root), name))))
            for change in drag:
                try:
                    steps.append(seconds(lambda change=change, view=views[0]: view.show(change)))
                except mansard.MansardError:
                    break
            if block is blocks[0]:
                rests.append(seconds(lambda view=views[0]: list(view.refining())))
            views[0].close()
            views[0].new_data.remove_unused()
            bpy.context.view_layer.update()
    return starts, steps, rests


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--old", required=True)
    parser.add_argument("--counts", type=json.loads, help=argparse.SUPPRESS)
    options = parser.parse_args()
    mansard.register()
    if options.counts:
        print("\n" + json.dumps(list(regenerating(options.counts))), flush=True)
        return
    buildings = [[mansard.generate(prompt, seed).building for seed in SEEDS] for prompt in PROMPTS]
    counts = [len(building.pieces) for some in buildings for building in some]
    command = [sys.executable, __file__, "--old", options.old, "--counts", json.dumps(counts)]
    output = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": options.old}, capture_output=True, text=True, check=True
    )
    old = np.reshape(
        json.loads(next(line for line in output.stdout.splitlines() if line.startswith("[["))), (len(PROMPTS), -1, 2)
    )
    dragging(buildings[0][0])  # what is loaded on first use
    heads = ("Building", "Pieces", "Step", "Without Blender's update", "90th percentile", "Taking hold", "At rest")
    print("|", " | ".join([*heads, "0.1: pieces", "Regenerate", "Step over Regenerate"]), "|\n" + "|---" * 10 + "|")
    for prompt, some, before in zip(PROMPTS, buildings, old, strict=True):
        starts, steps, rests = (np.concatenate(each) for each in zip(*map(dragging, some), strict=True))
        (pieces, button), whole = before.mean(axis=0), steps.sum(axis=1)
        times = (
            np.median(whole),
            np.median(steps[:, 0]),
            np.percentile(whole, 90),
            *(np.median(each.sum(axis=1)) for each in (starts, rests)),
        )
        row = [prompt, f"{np.mean([len(each.pieces) for each in some]):.0f}", *(f"{1000 * t:.0f} ms" for t in times)]
        print("|", " | ".join([*row, f"{pieces:.0f}", f"{1000 * button:.0f} ms", f"{times[0] / button:.2f}"]), "|")


if __name__ == "__main__":
    main()
