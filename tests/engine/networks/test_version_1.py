"""version_1_logits.npz has inputs that cover every row of release 0.1's tables, under its own names for them,
and the logits that it gave with the sample model.
"""

import json

import numpy as np

from mansard.engine.networks.conditioning import trait_indices, trait_vector
from mansard.engine.networks.pieces import Observation
from mansard.engine.pipeline.loading import compact_model


def logits_on(recorded, model):
    """Each network's, in the recorded order."""
    names = json.loads(recorded["names"].tobytes())

    def rows(network, weight, wanted):
        return np.array([network.vocabularies[weight].rows[name] for name in wanted])

    massing, pieces, draft = model.massing, model.pieces, model.draft
    traits = np.stack([trait_indices(each) for each in names["traits"]])
    tokens, choices = rows(massing, "output", names["tokens"]), rows(pieces, "output", names["choices"])
    fields = rows(massing, "field_embedding", names["fields"])[recorded["fields"]]

    places = rows(pieces, "window_input", [f"{place}=0" for place in names["seen"]]).argsort()
    states = rows(pieces, "state_embedding", names["states"])[recorded["states"][..., places]]
    facts = rows(pieces, "fact_embedding", names["facts"])[recorded["facts"]]
    later = rows(pieces, "fact_embedding", ["room behind=bedroom", "use behind=room", "land ahead=2"])
    facts = np.concatenate([facts, np.broadcast_to(later, (*facts.shape[:2], len(later)))], axis=-1)
    counted = [f"{side}={name}" for side in ("outer", "inner") for name in names["choices"]]
    history = np.zeros((*facts.shape[:2], len(pieces.vocabularies["history_input"])), np.float32)
    history[..., rows(pieces, "history_input", counted)] = recorded["history"]
    return {
        "massing": massing.logits(tokens[recorded["tokens"]], fields, trait_vector(massing, traits))[:, -1, tokens],
        "pieces": pieces.logits(Observation(states, facts, history), trait_vector(pieces, traits))[..., choices],
        "draft": draft.logits(states, draft.context(facts, trait_vector(draft, traits)))[..., choices],
    }


def test_a_first_version_model_gives_the_logits_that_it_always_did(root, samples):
    recorded = np.load(root / "tests/engine/networks/version_1_logits.npz")
    for name, logits in logits_on(recorded, compact_model(samples / "compact.npz")).items():
        assert recorded[name].std() > 0.1
        np.testing.assert_allclose(logits, recorded[name], atol=1e-4, err_msg=name)
