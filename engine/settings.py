"""Settings whose fields carry their own help and limits, from which the command line and the panel are made."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from .errors import MansardError


def setting(default: object, explanation: str, **limits: object) -> Any:
    """`limits` are `min` and `max`, or `choices`."""
    return field(default=default, metadata={"help": explanation, **limits})


@dataclass(frozen=True)
class Settings:
    def __post_init__(self) -> None:
        for each in fields(self):
            value, limits, name = getattr(self, each.name), each.metadata, each.name.replace("_", " ")
            if "choices" in limits and value not in limits["choices"]:
                raise MansardError(f"The {name} must be one of {', '.join(limits['choices'])}")
            if "min" in limits and not limits["min"] <= value <= limits["max"]:
                raise MansardError(f"The {name} must be between {limits['min']} and {limits['max']}")

    @classmethod
    def from_attributes(cls, holder: object) -> Self:
        """From parsed options, or a panel's settings."""
        values = {each.name: getattr(holder, each.name) for each in fields(cls)}
        # A panel holds 32-bit floats, in which 0.01 falls just short of 0.01.
        return cls(**{name: round(value, 6) if isinstance(value, float) else value for name, value in values.items()})
