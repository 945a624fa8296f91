"""`render`."""

import sys
import time
from argparse import ArgumentTypeError, Namespace
from contextlib import ExitStack, nullcontext, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from ..engine.renders import PASS_SUFFIXES, RENDER_SAMPLES
from ..engine.steps import finish
from ..engine.workers import cores
from ..primitives_library.export_options import require_kit
from .arguments import count
from .output import require_blender
from .progress import showing_renders

_PROGRESS_SECONDS = 1


def _shard(text: str) -> tuple[int, int]:
    index, _, total = text.partition("/")
    if not (index.isdecimal() and total.isdecimal() and int(index) < int(total)):
        raise ArgumentTypeError(f"{text!r} is not i/n, with i from 0 to n - 1")
    return int(index), int(total)


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    return count(width), count(height or width)


def _by_workers(options: Namespace) -> int | None:
    """Each is this same command, on a share of this shard and of the cores. None if they cannot be started."""
    from ..addon.jobs.other_process import CannotStart, running

    (index, total), threads = options.shard, max(1, (options.threads or cores()) // options.workers)
    shared = [*options.arguments, "--worker", "--workers", "1", "--threads", str(threads)]
    shares = (f"{index + total * number}/{total * options.workers}" for number in range(options.workers))
    with suppress(CannotStart), ExitStack() as stack:
        workers = [stack.enter_context(running([*shared, "--shard", share])) for share in shares]
        return max(2 if worker.wait() else 0 for worker in workers)
    return None


def _in_turn(files: dict[str, Path], options: Namespace, shot: Any) -> int:
    from ..addon.render.batch import render_files

    start = shown = time.monotonic()
    reported, shard = 0, "shard {}/{}".format(*options.shard)
    with nullcontext() if options.worker else showing_renders():
        for tally in render_files(files, options.output, shot, options.threads):
            for message in tally.bad[reported:]:
                print(f"mansard: skipping: {message}", file=sys.stderr)
            reported = len(tally.bad)
            if (now := time.monotonic()) > shown + _PROGRESS_SECONDS and tally.rendered:
                shown, left = now, timedelta(seconds=round((now - start) / tally.rendered * (tally.total - tally.done)))
                print(f"{shard}: {tally.done} of {tally.total}, {left} left", file=sys.stderr)
    return 2 * bool(reported)


def _render(options: Namespace) -> int:
    require_blender("Rendering")
    require_kit(options.kit)
    from ..addon.render.batch import claim, named_files, summarise
    from ..addon.render.studio import Shot

    passes, kit = tuple(sorted(set(options.passes))), options.kit
    shot = Shot(
        options.size,
        options.samples,
        options.denoise,
        options.views,
        options.elevation,
        kit,
        options.low_detail,
        passes,
    )
    files, (index, total) = named_files(options.source, options.output), options.shard
    claim(options.output, shot)
    if (status := _by_workers(options) if options.workers > 1 else None) is None:
        status = _in_turn(dict(list(files.items())[index::total]), options, shot)
    if not options.worker:
        done, outdated = finish(summarise(files, options.output, shot))
        left_out = f"; the manifest leaves out {outdated} more, whose files have changed or gone" * bool(outdated)
        print(f"{options.output}: {done} of {len(files)} buildings are rendered{left_out}")
    return status


def add_to(commands: Any) -> None:
    parser = commands.add_parser("render", help="make Cycles pictures of a building file, or of a folder of them")
    parser.set_defaults(run=_render)
    parser.add_argument("source", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder; run again to carry on")
    parser.add_argument("--size", type=_size, default=(512, 512), metavar="W[xH]", help="default: 512")
    parser.add_argument("--samples", type=count, default=RENDER_SAMPLES)
    parser.add_argument("--no-denoise", dest="denoise", action="store_false")
    parser.add_argument("--views", type=count, default=1, help="evenly around, from the front right")
    parser.add_argument("--elevation", type=float, default=25.0, help="in degrees")
    parser.add_argument("--passes", nargs="+", choices=list(PASS_SUFFIXES), default=[])
    parser.add_argument("--kit", help="one of ours, or a kit's .json file (default: each building's own)")
    parser.add_argument("--low-detail", action="store_true", help="use the kit's light meshes")
    parser.add_argument("--shard", type=_shard, default=(0, 1), metavar="I/N", help="every Nth file, from number I")
    parser.add_argument("--workers", type=count, default=1, help="processes on this machine")
    parser.add_argument("--threads", type=count, default=0, help="default: every core")
    parser.add_argument("--worker", action="store_true", help="write no manifest or contact sheet")
