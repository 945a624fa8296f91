"""The files that tell an engine what a mesh format cannot. They are the user's to change, and so are written once."""

import zlib
from pathlib import Path

from ....engine.output_guard import is_free
from ....primitives_library.export_options import ENGINES

_GODOT_SCRIPT, _UNITY_CLASS = "mansard_import.gd", "MansardImport"
_GODOT_SETTINGS = f"""[remap]

importer="scene"
importer_version=1
type="PackedScene"

[params]

import_script/path="{_GODOT_SCRIPT}"
"""


def _text(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _sidecars(path: Path, engine: str | None) -> dict[str, str]:
    if not engine or path.suffix.lower() != ENGINES[engine].suffix:
        return {}
    # A project cannot hold two classes of one name, and may hold several folders of buildings.
    own = f"{_UNITY_CLASS}{zlib.crc32(bytes(path.resolve().parent)):08X}"
    return {
        "godot": {f"{path.name}.import": _GODOT_SETTINGS, _GODOT_SCRIPT: _text(_GODOT_SCRIPT)},
        "unity": {f"Editor/{own}.cs": _text(f"{_UNITY_CLASS}.cs").replace(_UNITY_CLASS, own)},
    }.get(engine, {})


def write_sidecars(scratch: Path, path: Path, engine: str | None) -> None:
    """Beside the `scratch` file that is to become `path`. Godot rewrites its settings, and those then stay."""
    for name, text in _sidecars(path, engine).items():
        if is_free(path.resolve().parent / name):
            (scratch.parent / name).parent.mkdir(exist_ok=True)
            (scratch.parent / name).write_text(text, "utf-8")


def drop_sidecars(scratch: Path, engine: str | None) -> None:
    """Those that another process wrote, for which the scratch file was the real one."""
    for name in _sidecars(scratch, engine):
        (scratch.parent / name).unlink(missing_ok=True)
