import runpy

import pytest


def test_guesses_are_scored_by_rank_and_a_missing_answer_is_a_miss(root):
    blind = runpy.run_path(str(root / "benchmarks/blind.py"))
    key = {f"00{number}": {"answer": answer} for number, answer in enumerate(("barn", "barn", "hut", "hut", "hut"))}
    answers = {"000.jpg": "Barn", "001": ["shed", "hut", "barn"], "002": ["a", "b", "c", "hut"], "003": ["hut"]}
    found = blind["scores"](key, answers)
    assert (found["top 1"], found["top 3"], found["unanswered"]) == (pytest.approx(0.4), pytest.approx(0.6), ["004"])
    assert found["classes"]["barn"] == {"pictures": 2, "top 1": 0.5, "top 3": 1, "taken for": {"shed": 1}}
    assert [len(blind["choices_of"](subject)) for subject in ("types", "styles", "conditions")] == [56, 16, 7]
