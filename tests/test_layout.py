"""The folders import only what the architecture allows, and the package lists them all."""

import ast
import sys
import tomllib

import pytest

BLENDER = {"bpy", "bpy_extras", "bl_operators", "blf", "bmesh", "gpu", "gpu_extras", "mathutils", "_cycles", "pxr"}
ALLOWED = {
    "engine": {"numpy"},
    "primitives_library": {"numpy", "engine"},
    "addon": {"numpy", *BLENDER, "engine", "primitives_library"},
    "cli": {"numpy", "bpy", "engine", "primitives_library", "addon", "training"},
}
IMPORTED_ON_USE = {
    "cuda.py": {"torch"},
    "fixed_step.py": {"torch"},
    "t5.py": {"torch", "transformers"},
    "torch_backend.py": {"torch"},
}


def imported(path, root):
    package = path.relative_to(root).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield package[0] if 0 < node.level <= len(package) else node.module.split(".")[0]


@pytest.mark.parametrize("folder", ALLOWED)
def test_imports(root, folder):
    for path in (root / folder).rglob("*.py"):
        allowed = ALLOWED[folder] | {folder} | IMPORTED_ON_USE.get(path.name, set())
        assert set(imported(path, root)) <= allowed | (sys.stdlib_module_names - {"threading", "multiprocessing"}), path


def test_training_leaves_the_command_line_alone(root):
    assert not [path for path in (root / "training").rglob("*.py") if "cli" in imported(path, root)]


def test_the_package_lists_every_folder_and_the_manifests_version(root):
    project, manifest = (
        tomllib.loads((root / name).read_text()) for name in ("pyproject.toml", "blender_manifest.toml")
    )
    found = {
        path.parent.relative_to(root).parts
        for top in (*ALLOWED, "training")
        for path in (root / top).rglob("__init__.py")
    }
    assert {".".join(("mansard", *parts)) for parts in found | {()}} == set(project["tool"]["setuptools"]["packages"])
    assert project["project"]["version"] == manifest["version"]
