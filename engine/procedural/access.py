"""Where the grammar puts entrances and stairs."""

from ..massing import FRONT, Access, Block, Massing
from ..massing.circulation import Circulation
from ..massing.volume import Volume


def plan_access(blocks: tuple[Block, ...], volume: Volume, grand: bool) -> Massing:
    """The entrance goes in the middle of the front, and stairs at the back. Grand buildings get wider ones."""

    def awkwardness(access: Access) -> tuple[float, ...]:
        if access.kind not in ("door", "gate"):
            return (
                (access.kind == "long_stair") != (grand and volume.indoor.max() < 6),
                access.y,
                abs(access.x),
                access.x,
                access.turn,
            )
        off_centre = abs(access.x if access.kind == "gate" else access.x + 0.5)
        return access.turn != FRONT, off_centre + 0.75 * ((access.kind == "gate") != grand), -access.y

    circulation = Circulation(volume)
    while options := circulation.options():
        circulation.add(min(options, key=awkwardness))
    return Massing(blocks, tuple(access for access, _ in circulation.placed))
