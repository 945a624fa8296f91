"""Furniture: its cost, and pictures of rooms. `rooms.py` looks for its faults.

python benchmarks/furniture.py speed [--count 20]
python benchmarks/furniture.py doorways FOLDER KEY.json [--each 3] [--seed 0]
python benchmarks/furniture.py sheets docs/images

Give a judge FOLDER alone, and score its answers with `benchmarks/blind.py score KEY.json ANSWERS.json`.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from random import SystemRandom
from time import process_time

import bpy  # noqa: F401
import numpy as np
from furniture_pictures import KINDS, captioned, cut_away, doorway, unpicked_room
from gallery import sheet

import mansard
from mansard.engine.furnishing import IS_FURNITURE, furnished
from mansard.engine.looks.appearance import appearances_of, items_of
from mansard.primitives_library import Kit

CUT_AWAYS = ("house", "cottage", "tavern", "school", "church", "sci-fi outpost")
LARGEST_SHEET = 250_000  # bytes


def speed(options):
    """Processor time. No mesh is kept from one building to the next."""
    print("| Type | Items | Placing, ms | Meshes, ms | Triangles | In low detail |\n|---|---|---|---|---|---|")
    for name in ("cottage", "house", "mansion", "church", "skyscraper"):
        rows = []
        for seed in range(options.count if name == "house" else options.count // 4):
            building = mansard.generate("", seed, brief={"type": name}).building
            start = process_time()
            furnished(building, name)
            placing = process_time() - start
            appearances, which = appearances_of(building, building.kit)
            counts = Counter(which[IS_FURNITURE[items_of(building).classes]].tolist())
            start, triangles = process_time(), []
            for low_detail in (False, True):
                looks = ((appearances[number], count) for number, count in counts.items())
                meshes = ((Kit(building.kit, low_detail, look.finish).mesh(*look[:3]), count) for look, count in looks)
                triangles.append((sum((mesh.face_sizes - 2).sum() * count for mesh, count in meshes), process_time()))
            rows.append((counts.total(), 1000 * placing, 1000 * (triangles[0][1] - start), *(n for n, _ in triangles)))
        print(f"| {name} |", *(f"{middle:,.0f} ({top:,.0f}) |" for middle, top in np.percentile(rows, (50, 100), 0).T))


def doorways(options):
    folder, key = options.folder, {}
    if folder.resolve() in options.key.resolve().parents:
        raise SystemExit("The key must be kept outside the judge's folder")
    if options.key.exists() or (folder.exists() and any(folder.iterdir())):
        raise SystemExit("Give a new key, and a new or empty folder")
    cases = [(kind, options.seed + number) for kind in KINDS for number in range(options.each)]
    SystemRandom().shuffle(cases)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "choices.txt").write_text("\n".join(sorted(KINDS)) + "\n")
    for number, (kind, seed) in enumerate(cases, 1):
        built_type, building, room = unpicked_room(kind, seed)
        doorway(building, room, seed).save(folder / f"{number:03}.jpg", quality=90)
        key[f"{number:03}"] = {"answer": kind, "type": built_type, "style": building.kit, "seed": seed}
        options.key.write_text(json.dumps(key, indent=1))


def sheets(options):
    rooms = [(kind, *unpicked_room(kind, 0)) for kind in KINDS] + [("nave", *unpicked_room("nave", 1))]
    views = [
        captioned(doorway(each, room, 0, (360, 270)), f"{kind}: {each.kit} {name}") for kind, name, each, room in rooms
    ]
    cuts = [captioned(cut_away(mansard.generate(prompt, 0).building), prompt) for prompt in CUT_AWAYS]
    for name, whole in (("doorways", sheet(views, 3)), ("cut-aways", sheet(cuts, 2))):
        for quality in range(85, 30, -5):
            whole.save(path := options.folder / f"furniture-{name}.jpg", quality=quality, optimize=True)
            if path.stat().st_size < LARGEST_SHEET:
                break


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for run, paths, numbers in (
        (speed, (), {"count": 20}),
        (doorways, ("folder", "key"), {"each": 3, "seed": 0}),
        (sheets, ("folder",), {}),
    ):
        (command := commands.add_parser(run.__name__)).set_defaults(run=run)
        for name in paths:
            command.add_argument(name, type=Path)
        for name, usual in numbers.items():
            command.add_argument(f"--{name}", type=int, default=usual)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
