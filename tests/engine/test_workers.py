import os
import sys
import time

import pytest

from mansard.engine import workers
from mansard.engine.workers import shared_out

# Its tasks are expressions, since a worker can import nothing from the tests.
PID = "__import__('time').sleep(0.02) or __import__('os').getpid()"


def until_a_worker_has_answered(results):
    deadline = time.monotonic() + 60
    return any(each != os.getpid() for each in results if time.monotonic() < deadline or pytest.fail("none did"))


def test_other_processes_take_part_and_leave_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    results = shared_out(eval, [PID] * 3000, 2)
    assert until_a_worker_has_answered(results)
    results.close()
    assert not list(tmp_path.iterdir())


def test_results_and_errors_come_in_order():
    results = shared_out(eval, [f"({PID}) and 12 // (9 - {number})" for number in range(12)], 3)
    assert [next(results) for _ in range(9)] == [12 // (9 - number) for number in range(9)]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_the_task_of_a_worker_that_dies_is_done_all_the_same(tmp_path):
    note = f"open({str(tmp_path / 'died')!r}, 'w')"
    task = f"({PID}) == {os.getpid()} or ({note} and __import__('os')._exit(1))"
    results = shared_out(eval, [task] * 3000, 2)
    while not (tmp_path / "died").exists():
        assert next(results)
    assert all(next(results) for _ in range(5))


def test_it_does_without_workers_that_cannot_be_started(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    assert list(shared_out(abs, range(-9, 0), workers.cores() + 1)) == list(range(9, 0, -1))
