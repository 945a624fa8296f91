"""Can 30 buildings teach two traits that the shipped model lacks? One is of the façade, and one of the massing."""

import argparse
import time
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

import mansard
from mansard.cli import main as command
from mansard.engine.massing import Block, Massing
from mansard.engine.procedural import fill_slots
from mansard.engine.procedural.design import make_design
from mansard.engine.slots.occupancy import states_of
from mansard.engine.slots.order import SlotOrder
from mansard.engine.slots.states import IS_FACADE, Slot

PROMPTS = ("mansion", "apartment", "temple")


def chequered(order: SlotOrder) -> np.ndarray:
    return (order.points // 2).sum(axis=1) % 2 == 0


def example(rng: Random, prompt: str) -> mansard.Building:
    """A ziggurat, stepping in by a cell on every side at each storey, with windows in a chequerboard."""
    x, y = rng.randint(4, 7), rng.randint(4, 6)
    blocks = tuple(
        Block("body", "", step + 1, step - x, x - step, step - y, y - step, "flat")
        for step in range(rng.randint(3, min(x, y) - 1))
    )
    design = make_design({"type": prompt, "balconies": "no"}, rng)
    order, states = fill_slots(Massing.of(blocks), design, rng)
    facade = IS_FACADE[order.roles] & (states != Slot.DOOR)
    states[facade] = np.where(chequered(order), Slot.WINDOW, Slot.WALL)[facade]
    # As an artist would save it, with no massing.
    return mansard.Building(order.pieces(states)[0], prompt)


def traits(building: mansard.Building) -> tuple[bool, bool]:
    """Whether nine in ten neighbours on a façade differ, and whether it steps in twice on every side."""
    order = SlotOrder(building.massing)
    states = states_of(order, building.pieces)
    plain = IS_FACADE[order.roles] & np.isin(states, (Slot.WALL, Slot.WINDOW))
    at = {
        (*point, turn): state
        for point, turn, state in zip(order.points[plain].tolist(), order.turns[plain], states[plain], strict=True)
    }
    pairs = [
        own != at[other]
        for (x, y, z, turn), own in at.items()
        for other in ((x + 2, y, z, turn), (x, y + 2, z, turn), (x, y, z + 2, turn))
        if other in at
    ]
    spans = [np.argwhere(order.cells.indoor > storey) for storey in range(3)]
    steps = all(
        len(upper) and (upper.min(0) > lower.min(0)).all() and (upper.max(0) < lower.max(0)).all()
        for lower, upper in pairwise(spans)
    )
    return np.mean(pairs) >= 0.9, steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the buildings and the run")
    folder, rng = parser.parse_args().folder, Random(0)
    for number in range(30):
        mansard.save(example(rng, PROMPTS[number % 3]), folder / "buildings" / f"{number}.json")
    start, cpu_start = time.perf_counter(), time.process_time()
    command(["train", str(folder / "buildings"), "-o", str(folder / "run")])
    print(f"Training took {time.perf_counter() - start:.0f} s ({time.process_time() - cpu_start:.0f} s of CPU)\n")
    print("| Model | Prompts | Chequered | Stepped | Sound |\n|---|---|---|---|---|")
    for name, model in (("Shipped", None), ("Fine-tuned", folder / "run" / "model.npz")):
        for prompts in (PROMPTS, ("castle", "church", "cottage")):
            results = [mansard.generate(prompts[seed % 3], seed, model=model) for seed in range(45)]
            shares = np.mean([(*traits(result.building), result.report.sound) for result in results], axis=0)
            print(
                f"| {name} | {', '.join(prompts)} | " + " | ".join(f"{share:.0%}" for share in shares) + " |",
                flush=True,
            )


if __name__ == "__main__":
    main()
