"""What an artist can set for a retopology."""

from dataclasses import dataclass, field, fields

from ..errors import MansardError


@dataclass(frozen=True)
class WeaveSettings:
    """Each field's metadata gives the command line and the panel its help and its limits."""

    detail: float = field(
        default=1.0, metadata={"help": "Lower weaves on a coarser grid, for fewer faces", "min": 0.2, "max": 1.0}
    )
    tolerance: float = field(
        default=5.0,
        metadata={
            "help": "Refuse a result that anywhere strays further than this percentage of the longest side",
            "min": 0.1,
            "max": 100.0,
        },
    )
    effort: int = field(
        default=4,
        metadata={
            "help": "How much may be woven again where it fits badly, in multiples of the mesh",
            "min": 0,
            "max": 50,
        },
    )
    samples: int = field(
        default=3,
        metadata={
            "help": "Weave a part up to this many times, until it is flawless and in tolerance",
            "min": 1,
            "max": 20,
        },
    )
    seed: int = field(default=0, metadata={"help": "Another seed gives another mesh", "min": 0, "max": 2**31 - 1})

    def __post_init__(self) -> None:
        for setting in fields(self):
            low, high = setting.metadata["min"], setting.metadata["max"]
            if not low <= getattr(self, setting.name) <= high:
                raise MansardError(f"The {setting.name} must be between {low} and {high}")

    @classmethod
    def from_attributes(cls, holder: object) -> "WeaveSettings":
        return cls(**{setting.name: getattr(holder, setting.name) for setting in fields(cls)})
