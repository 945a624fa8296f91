"""What the piece network has learned, and what it can."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import log_softmax

import mansard
from mansard.engine.catalogue import CELL
from mansard.engine.massing import Block, Massing
from mansard.engine.massing.cells import NEIGHBOUR
from mansard.engine.networks.conditioning import guidance_rows, trait_vector
from mansard.engine.networks.pieces import PieceConstraints, PieceNetwork
from mansard.engine.networks.transformer import Architecture
from mansard.engine.pipeline.loading import compact_model
from mansard.engine.rooms.planning import outer_slots
from mansard.engine.slots.occupancy import states_of
from mansard.engine.slots.order import SlotOrder
from mansard.engine.slots.states import IS_FACADE, Slot
from mansard.training import loop
from mansard.training.dataset import Record
from mansard.training.tasks import piece_task


def logits_and_masks(network, order, states, traits):
    slots = outer_slots(order)
    observation, legal = PieceConstraints(order, states, slots).replay(states[slots])
    return network.logits(observation, trait_vector(network, guidance_rows(traits, 1)))[0], legal


def test_the_shipped_network_foresees_the_grammar_s_buildings():
    shipped = compact_model().pieces
    zeroed = PieceNetwork(shipped.architecture, {k: 0 * v for k, v in shipped.weights.items()}, shipped.backend)
    surprise = {shipped: [], zeroed: []}
    for seed, prompt in enumerate(("mansion", "townhouse", "small castle", "cottage", "church", "small apartment")):
        result = mansard.generate(prompt, seed, source="grammar")
        order = SlotOrder(result.building.massing)
        states = states_of(order, result.building.pieces)
        chosen = states[outer_slots(order)]
        for network, nats in surprise.items():
            logits, legal = logits_and_masks(network, order, states, result.traits)
            nats.extend(-log_softmax(np.where(legal, logits, -np.inf), 1)[np.arange(len(legal)), chosen])
    # The zeroed network knows the masks alone.
    assert np.mean(surprise[shipped]) < np.mean(surprise[zeroed]) / 3


def room(massing, kind):
    return replace(massing.cells, room=massing.cells.inside.astype(np.int32), room_kinds={1: kind})


def land(massing, storeys):
    return replace(massing.cells, ground=np.where(massing.cells.storeys, 0, storeys * CELL))


def blind_side(massing, by_a_neighbour):
    """Either way, that side has a plain wall and no choice."""
    arrays, beyond = massing.cells.arrays(), massing.cells.window.cell(1, 0)
    if by_a_neighbour:
        arrays["use"][*beyond, 0] = NEIGHBOUR
    else:
        arrays["ground"][beyond] = CELL
    return replace(massing.cells, **arrays)


@pytest.mark.parametrize(
    ("setting", "values"), [(room, ("bathroom", "bedroom")), (land, (-1, -2)), (blind_side, (False, True))]
)
def test_a_window_can_be_learned_from_the_setting_alone(tmp_path, monkeypatch, setting, values):
    """Two huts differ in one input. Only at the first slot is there no earlier window to go by."""
    monkeypatch.setattr(loop, "_CHECKPOINTS", 1)
    hut, cases, records = Massing.of((Block("body", "", 1, 0, 1, 0, 1, "flat"),)), [], []
    for value, wanted in zip(values, (Slot.WALL, Slot.WINDOW), strict=True):
        cells = hut.cells.within(hut.cells.window._replace(x=-3, y=-3, width=7, depth=7))
        order = SlotOrder(replace(hut, cells=setting(replace(hut, cells=cells), value)))
        states = np.where(IS_FACADE[order.roles], wanted, order.roles)
        states[order.roles == Slot.PARAPET] = Slot.EMPTY
        cases.append((order, states, wanted))
        records += [Record({}, hut.blocks, mansard.Building(order.pieces(states)[0], massing=order.massing), [])] * 4
    assert np.array_equal(*(order.roles[order.open] for order, _, _ in cases))
    schedule = loop.Schedule(Architecture(16, 1, 1, 16, 8), 120, 3e-2)
    loop.fit(PieceNetwork, schedule, lambda: piece_task(records, rows=8, held_out=False), tmp_path / "a.pt")
    network = loop.network_of(PieceNetwork, loop.read_checkpoint(tmp_path / "a.pt", schedule))
    for order, states, wanted in cases:
        assert np.exp(log_softmax(logits_and_masks(network, order, states, {})[0][0]))[wanted] > 0.9
