"""Random edits of each kind: are kept pieces intact, and is the result sound?"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np

import mansard
from mansard.engine.brief.traits import TRAITS
from mansard.engine.building.contact import point_keys
from mansard.engine.building.file import Building
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CELL, CLASS_INDEX, HALF_EXTENTS, IS_ROOF, IS_SLAB, IS_WALL, Tag, tagged
from mansard.engine.editing.faults import NoSoundFill
from mansard.engine.editing.selection import SIDES, in_box
from mansard.engine.fittings import FITTINGS
from mansard.engine.pipeline.results import Edit

BUILDINGS = 112
PROMPTS = ("flat roof", "pitched roof", "balconies", "lots of windows", "no windows", "battlements")
_GROWING = ("Add a storey", "Grow a wing")

Rng = np.random.Generator
# The building that the edit starts from, the pieces that may go, and the edit.
Case = tuple[Building, np.ndarray, Callable[[], Edit]]


@cache
def building_of(seed: int, source: str) -> Building:
    """Every type in turn, with its own shapes and fittings. Every other round has three more fittings."""
    rng, (rounds, kind) = np.random.default_rng(seed), divmod(seed, len(TRAITS["type"]))
    parts = [{"kind": str(each)} for each in rng.choice(list(FITTINGS), 3 * (rounds % 2), replace=False)]
    return mansard.generate(
        "", seed, brief={"type": TRAITS["type"][kind], "parts": parts}, source=source, furniture=0
    ).building


def random_box(building: Building, rng: Rng) -> np.ndarray:
    """From one to five cells a side, about some piece."""
    centre, half = rng.choice(building.pieces.positions), rng.uniform(0.5, 2.5, 3) * CELL
    return in_box(building.pieces, [*centre - half, *centre + half])


def random_part(building: Building, rng: Rng) -> np.ndarray:
    while True:
        wanted = [{"roof": True}, {"facade": rng.choice(SIDES)}, {"storey": rng.integers(1, 5)}][rng.integers(3)]
        if (chosen := mansard.select(building, **wanted)).any():
            return chosen


def regenerating(building: Building, chosen: np.ndarray, rng: Rng, prompt: str | None = None) -> Case:
    return building, chosen, lambda: mansard.inpaint(building, chosen, prompt, int(rng.integers(1e6)))


def completing(building: Building, pieces: Pieces, rng: Rng) -> Case:
    left = replace(building, pieces=pieces)
    return left, np.zeros(len(pieces), bool), lambda: mansard.inpaint(left, seed=int(rng.integers(1e6)))


def deleting(building: Building, gone: np.ndarray, rng: Rng) -> Case:
    return completing(building, building.pieces[~gone if not gone.all() else slice(1)], rng)


def meddling(building: Building, rng: Rng, change: Callable[[Pieces], Pieces], copy: bool = False) -> Case:
    """Change up to three pieces. Changes that leave them afloat or in another's place are drawn again."""
    while True:
        chosen = np.isin(np.arange(len(building.pieces)), rng.choice(len(building.pieces), rng.integers(1, 4)))
        pieces = building.pieces[~chosen | copy] + change(building.pieces[chosen])
        below_ground = pieces.positions[:, 2].min() < 0
        if not below_ground and not {"connected", "clean"} & {fault.rule for fault in mansard.check(pieces).faults}:
            return completing(building, pieces, rng)


def shifted(rng: Rng) -> Callable[[Pieces], Pieces]:
    """By whole cells, or off the lattice."""
    return lambda some: some.moved(
        rng.integers(-2, 3, (len(some), 3)) * CELL if rng.random() < 0.7 else rng.uniform(-300, 300, (len(some), 3))
    )


def turned(rng: Rng) -> Callable[[Pieces], Pieces]:
    """By quarters, or tilted."""

    def turn(some: Pieces) -> Pieces:
        quarters = np.outer(rng.integers(1, 4, len(some)), [0, 0, 90])
        return replace(
            some, rotations=some.rotations + (quarters if rng.random() < 0.5 else rng.uniform(-40, 40, quarters.shape))
        )

    return turn


def swapping(building: Building, rng: Rng) -> Case:
    """A façade or roof piece is moved to the place of another of its kind, which is deleted."""
    pieces, facade = building.pieces, np.zeros(0, bool)
    while not facade.any():  # a hut's front may be all door
        facade = IS_WALL[pieces.classes] & mansard.select(building, facade=rng.choice(SIDES))
        facade &= (HALF_EXTENTS[pieces.classes, 1:] == CELL // 2).all(axis=1)
    roof = np.isin(pieces.classes, CLASS_INDEX["sloped_roof"])
    source, target = rng.choice(np.flatnonzero(roof if roof.sum() > 1 and rng.random() < 0.3 else facade), 2)
    moved = replace(pieces[[target]], classes=pieces.classes[[source]])
    return completing(building, pieces[~np.isin(np.arange(len(pieces)), (source, target))] + moved, rng)


def turning_in_place(some: Pieces, rng: Rng) -> Pieces:
    """A wall turns about, a roof or slab by quarters, and anything may be tilted."""
    square = (IS_ROOF | IS_SLAB)[some.classes] & (some.classes != CLASS_INDEX["high_sloped_roof"])
    panels = (tagged(Tag.WALL | Tag.DOOR) & ~tagged(Tag.GABLE | Tag.ARCH | Tag.RAIL))[some.classes]
    panels &= HALF_EXTENTS[some.classes, 1] == CELL // 2
    yaw = np.where(square, 90 * rng.integers(1, 4, len(some)), 180 * panels)
    turn = np.outer(yaw, [0, 0, 1]) if rng.random() < 0.5 else rng.uniform(-40, 40, (len(some), 3))
    return replace(some, rotations=some.rotations + turn)


def extending(building: Building, rng: Rng) -> Case:
    """A patch of foundations is laid against the building."""
    ground = building.pieces[building.pieces.classes == CLASS_INDEX["foundation"]]
    while True:
        cells = np.indices((*rng.integers(1, 4, 2), 1)).reshape(3, -1).T * CELL * [*rng.choice([-1, 1], 2), 1]
        patch = Pieces.upright(
            ground.classes[:1].repeat(len(cells)), rng.choice(ground.positions) + cells, 0 * cells[:, 0]
        )
        if (new := ~np.isin(point_keys(patch.positions), point_keys(ground.positions))).any():
            return completing(building, building.pieces + patch[new], rng)


def growing(building: Building, rng: Rng) -> Case:
    slabs = building.pieces.positions[building.pieces.classes == CLASS_INDEX["foundation"]]
    while True:
        low = rng.choice(slabs) - [*rng.integers(0, 5, 2) * CELL + CELL / 2, 0]
        box = [*low, *low + rng.integers([2, 2, 1], [6, 6, 5]) * CELL]
        grow = cache(partial(mansard.grow_wing, building, box, seed=int(rng.integers(1e6))))
        try:
            grow()
        except NoSoundFill:  # a refusal, which is counted
            pass
        except mansard.MansardError:  # a box within the building, apart from it, or past the limit
            continue
        in_its_way = in_box(building.pieces, [*np.subtract(box[:2], 2 * CELL), 0, *np.add(box[3:5], 2 * CELL), 1e5])
        return building, in_its_way, grow


def raising(building: Building, rng: Rng) -> Case:
    """Only what stands inside, or on the roof, may give way."""
    shell = np.any([mansard.select(building, facade=side) for side in SIDES], axis=0) | IS_SLAB[building.pieces.classes]
    return (
        building,
        ~shell & ~IS_ROOF[building.pieces.classes],
        lambda: mansard.add_storey(building, seed=int(rng.integers(1e6))),
    )


KINDS: dict[str, Callable[[Building, Rng], Case]] = {
    "Regenerate a box": lambda b, rng: regenerating(b, random_box(b, rng), rng),
    "Regenerate a part": lambda b, rng: regenerating(b, random_part(b, rng), rng),
    "Regenerate with a prompt": lambda b, rng: regenerating(b, random_part(b, rng), rng, rng.choice(PROMPTS)),
    "Delete a box": lambda b, rng: deleting(b, random_box(b, rng), rng),
    "Delete scattered pieces": lambda b, rng: deleting(b, rng.random(len(b.pieces)) < rng.uniform(0.01, 0.15), rng),
    "Delete the roof": lambda b, rng: deleting(
        b, mansard.select(b, roof=True) if rng.random() < 0.7 else IS_ROOF[b.pieces.classes], rng
    ),
    "Half-built": lambda b, rng: deleting(b, np.arange(len(b.pieces)) > rng.uniform(0.2, 0.8) * len(b.pieces), rng),
    "Move a piece to a like place": swapping,
    "Turn or tilt in place": lambda b, rng: meddling(b, rng, lambda some: turning_in_place(some, rng)),
    "Add foundations": extending,
    "Move pieces anywhere": lambda b, rng: meddling(b, rng, shifted(rng)),
    "Turn pieces any way": lambda b, rng: meddling(b, rng, turned(rng)),
    "Add pieces anywhere": lambda b, rng: meddling(b, rng, shifted(rng), copy=True),
    "Add a storey": raising,
    "Grow a wing": growing,
}


def intact(before: Building, may_go: np.ndarray, edit: Edit, lifts: bool) -> bool:
    old, kept = before.pieces[edit.kept], edit.building.pieces[: len(edit.kept)]
    rise = kept.positions[:, 2] - old.positions[:, 2]
    unmoved = kept == old.moved(np.outer(rise, [0, 0, 1])) and np.isin(rise, (0, CELL * lifts)).all()
    return bool(unmoved and np.isin(np.flatnonzero(~may_go), edit.kept).all())


def with_moving_aside(before: Building, seed: int) -> str:
    """What comes of taking up Complete's offer."""
    try:
        edit = mansard.inpaint(before, seed=seed, move_aside=True)
    except mansard.MansardError:
        return "refused"
    is_good = (
        intact(before, np.ones(len(before.pieces), bool), edit, False)
        and mansard.check(edit.building.pieces, before.grid).sound
    )
    return f"aside {edit.removed}" if is_good else "harmed"


def outcome(kind: str, number: int, first_seed: int, source: str) -> str:
    """Odd numbers edit a bare file, which has no prompt and no massing."""
    building = building_of(first_seed + number // 2 % BUILDINGS, source)
    rng = np.random.default_rng([first_seed, number, list(KINDS).index(kind)])
    before, may_go, run = KINDS[kind](Building(building.pieces, grid=building.grid) if number % 2 else building, rng)
    try:
        edit = run()
    except NoSoundFill:
        return "refused" if may_go.any() or kind in _GROWING else with_moving_aside(before, number)
    except mansard.MansardError:
        return "refused"
    if not intact(before, may_go, edit, kind == "Add a storey"):
        return "harmed"
    return "sound" if mansard.check(edit.building.pieces, edit.building.grid).sound else "unsound"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=500)
    parser.add_argument("--seed", type=int, default=8000)
    parser.add_argument("--source", choices=("model", "grammar"), default="model", help="of the buildings edited")
    parser.add_argument("--first", type=int, default=0, help="start at this kind, counting from 0")
    options = parser.parse_args()
    print(
        "| Edit | Sound | With a massing | Bare file | Refused | Delivered unsound | Kept pieces harmed |"
        " Sound, moving pieces aside | Pieces moved |\n" + "|---" * 9 + "|"
    )
    for kind in list(KINDS)[options.first :]:
        outcomes = np.array([outcome(kind, number, options.seed, options.source) for number in range(options.edits)])
        shares = (f"{np.mean(some == 'sound'):.1%}" for some in (outcomes, outcomes[::2], outcomes[1::2]))
        aside = sorted(int(each.split()[1]) for each in outcomes if each.startswith("aside"))
        counts = [
            np.sum(outcomes == "refused") + len(aside),
            *(np.sum(outcomes == name) for name in ("unsound", "harmed")),
        ]
        helped = f"{(np.sum(outcomes == 'sound') + len(aside)) / len(outcomes):.1%}"
        moved = f"{np.median(aside):g}, at most {aside[-1]}" if aside else ""
        print("| " + " | ".join([kind, *shares, *map(str, counts), helped, moved]) + " |", flush=True)


if __name__ == "__main__":
    main()
