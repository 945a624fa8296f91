"""Argument types shared by the commands."""

from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import fields

from ..engine.settings import Settings


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def length(text: str) -> float:
    if not 0 < float(text) <= 1000:
        raise ArgumentTypeError("it must be above 0 and at most 1000")
    return float(text)


def add_settings(parser: ArgumentParser, kind: type[Settings]) -> None:
    for setting in fields(kind):
        explanation = f"{setting.metadata['help']} (default: {setting.default})"
        parser.add_argument(
            f"--{setting.name.replace('_', '-')}",
            type=setting.type,
            default=setting.default,
            choices=setting.metadata.get("choices"),
            help=explanation,
        )
