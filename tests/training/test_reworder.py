from itertools import islice
from random import Random

import numpy as np
import torch

from mansard.engine.files import read_arrays
from mansard.engine.notes.reading.reworder import Reworder, as_copied, shipped_reworder
from mansard.engine.notes.reading.rules import by_rule
from mansard.engine.notes.reading.tokens import words_of
from mansard.engine.steps import finish
from mansard.training.reader import note_pairs, reworder
from mansard.training.reader.note_pairs import Pair, varied


def pair(note, wording):
    return Pair(tuple(words_of(note)), tuple(map(as_copied, words_of(wording))))


def test_the_rules_read_the_plain_wordings():
    wordings = [each for _, each in islice(note_pairs.lines(), 0, None, 60)]
    wordings = [each for each in wordings if "cannot" not in each and each != "nothing"]
    unread = [each for each in wordings if any(not (r.orders or r.spared) for r in by_rule(each))]
    assert len(wordings) > 250 and len(unread) < 0.02 * len(wordings), unread


def test_a_pair_is_varied_alike_on_both_sides():
    first, random = pair("the red door is fine, but go for three blue towers", "add 3 blue towers"), Random(0)
    pairs = [varied(first, random) for _ in range(50)]
    for note, wording in pairs:
        said = " ".join(map(as_copied, note))
        assert "red door" in said and said.endswith(" ".join(wording[1:]))
    assert len({each.wording for each in pairs}) > 15


def test_what_is_learned_on_torch_is_written_on_numpy(tmp_path, monkeypatch):
    taught = [
        pair("let the jungle have it", "make it overgrown"),
        pair("bin that fence", "remove the fence"),
        pair("go up by 2", "make it 2 storeys taller"),
    ]
    shipped = shipped_reworder().encoder
    encoder = {name: torch.tensor(w) for name, w in shipped.items() if not name.startswith("layers") or ".0." in name}
    monkeypatch.setattr(reworder, "pretrained", lambda _: (None, None, encoder))
    monkeypatch.setattr(reworder, "pairs", lambda: [*taught, pair("thanks", "nothing")] * 40)
    monkeypatch.setattr(reworder, "_JOINED", 0)
    monkeypatch.setattr(Pair, "is_held_out", property(lambda each: each.wording == ("nothing",)))
    monkeypatch.setattr("mansard.training.loop._CHECKPOINTS", 1)
    np.savez(tmp_path / "a.npz", **reworder.train(tmp_path, 60, 12))
    learned = read_arrays(tmp_path / "a.npz", "a reworder", Reworder)
    assert [finish(learned.wordings(each.note))[0].words for each in taught] == [each.wording for each in taught]
