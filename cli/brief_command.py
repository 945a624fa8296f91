"""`brief`."""

import json
from argparse import Namespace
from typing import Any

from ..engine.brief.reading import read_brief
from ..engine.brief.schema import brief_schema


def _brief(options: Namespace) -> int:
    print(json.dumps(brief_schema() if options.schema else read_brief(options.prompt), indent=2))
    return 0


def add_to(commands: Any) -> None:
    parser = commands.add_parser("brief", help="print what a prompt asks for, as JSON that `generate --brief` takes")
    parser.set_defaults(run=_brief)
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("prompt", nargs="?")
    either.add_argument("--schema", action="store_true", help="print the JSON Schema of a brief")
