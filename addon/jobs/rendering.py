"""Render Folder. A picture cannot be cut into small steps, so another process renders them if one can be started."""

import re
from collections.abc import Generator
from pathlib import Path

from ...engine.errors import MansardError
from ...engine.steps import relay, showing
from ..render.batch import named_files, render_files, summarise
from ..render.picture import require_cycles
from ..render.studio import Shot
from .other_process import CannotStart, waiting_for

_SKIPPING = "skipping: "


def _elsewhere(source: Path, output: Path, shot: Shot, total: int) -> Generator[float, None, list[str]]:
    arguments = ["render", str(source.resolve()), f"--output={output.resolve()}", "--size={}x{}".format(*shot.size)]
    arguments += [f"--samples={shot.samples}", f"--views={shot.views}", *[f"--kit={shot.kit}"] * bool(shot.kit)]
    arguments += ["--passes", *shot.passes] * bool(shot.passes) + ["--low-detail"] * shot.low_detail
    problems = yield from relay(
        waiting_for(arguments), lambda log: int(["0", *re.findall(rb": (\d+) of ", log[-200:])][-1]) / total
    )
    if problems and not problems[-1].startswith(_SKIPPING):
        raise MansardError(problems[-1])
    return problems


def rendering_folder(source: Path, output: Path, shot: Shot) -> Generator[float, None, list[str]]:
    """Yields the share done, and returns why each file that was skipped was."""
    files = named_files(source, output)
    try:
        return (yield from _elsewhere(source, output, shot, len(files)))
    except CannotStart:
        require_cycles()
    tally = yield from relay(render_files(files, output, shot), lambda tally: tally.done / tally.total)
    yield from showing(1.0, summarise(files, output, shot))
    return [_SKIPPING + reason for reason in tally.bad]
