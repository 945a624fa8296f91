"""The buttons that read and write files."""

from itertools import count
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ..cli.output import ENGINES, save
from ..engine.building import read_building, write_building
from ..engine.errors import MansardError
from ..engine.steps import relay, showing
from .batch import named_files, render_files, summarise
from .current import OnBuilding, current_root, selected_roots
from .job import step_aside
from .placement import place
from .scene_building import read_scene, select
from .settings import KIT_FROM_PROMPT, OWN_KIT, chosen_kit
from .stepping import Button, FileButton, Job, Outcome, SteppedOperator
from .studio import Shot

_FORMATS = {".glb": "glTF", ".fbx": "FBX", ".usdc": "USD", ".obj": "OBJ", ".json": "Building JSON"}


class MANSARD_OT_import_building(FileButton):
    """Add a building from a Mansard or AssetFormer JSON file, at the 3D cursor"""

    bl_idname = "mansard.import_building"
    bl_label = "Import JSON"

    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})

    def act(self, context: Any) -> str:
        building, settings = read_building(bpy.path.abspath(self.filepath)), context.scene.mansard
        if not len(building.pieces):
            raise MansardError(f"{self.filepath} holds no pieces")
        root = place(
            building,
            context.scene,
            chosen_kit(settings)(building),
            cell_size=settings.cell_size,
            instanced=settings.instanced,
        )
        step_aside(root, building.pieces.positions)
        select([root])
        return f"Imported {len(building.pieces)} pieces"


class MANSARD_OT_export_building(OnBuilding, FileButton):
    """Write the building as it stands, with your materials and whatever you have parented to it"""

    bl_idname = "mansard.export_building"
    bl_label = "Export"
    bl_options: set[Any] = set()

    format: EnumProperty(name="Format", items=[(suffix, name, "") for suffix, name in _FORMATS.items()])
    merged: BoolProperty(name="One Mesh", description="Merge the pieces. Otherwise they share their meshes")
    lods: BoolProperty(name="Levels of Detail", description="Three merged meshes: full, light, and the outside alone")
    collision: EnumProperty(
        name="Collision",
        items=[
            ("none", "None", ""),
            *((name, name.title(), "With open doors, and ramps on stairs") for name in ENGINES),
        ],
    )

    check_existing: BoolProperty(default=True, options={"HIDDEN"})

    def suffix(self) -> str:
        return self.format

    def act(self, context: Any) -> str:
        path = Path(bpy.path.abspath(self.filepath))
        options = {
            "merged": self.merged,
            "lods": self.lods,
            "collision": None if self.collision == "none" else self.collision,
        }
        save(current_root(context), path, **({} if path.suffix.lower() == ".json" else options))
        return f"Wrote {path}"


class MANSARD_OT_save_to_data_set(OnBuilding, Button):
    """Add the selected buildings to a folder that `mansard train` can fine-tune on. No file in it is replaced"""

    bl_idname = "mansard.save_to_data_set"
    bl_label = "Add to Data Set"
    bl_options: set[Any] = set()

    directory: StringProperty(subtype="DIR_PATH")

    def invoke(self, context: Any, event: Any) -> Any:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Any) -> str:
        if not self.directory:
            raise MansardError("Choose a folder for the data set")
        folder = Path(bpy.path.abspath(self.directory))
        roots = selected_roots(context)
        free = (path for number in count(1) if not (path := folder / f"building-{number:04}.json").exists())
        for building in [read_scene(root) for root in roots]:
            write_building(building, next(free))
        return f"Added {len(roots)} buildings to {folder}"


class MANSARD_OT_render_folder(SteppedOperator):
    """Render every building file in a folder with Cycles, in the kit chosen above. Press again to carry on"""

    bl_idname = "mansard.render_folder"
    bl_label = "Render Folder"
    bl_options: set[Any] = set()

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        settings = context.scene.mansard
        return None if settings.render_source and settings.render_output else "Choose both folders first"

    def job(self) -> Job:
        settings = bpy.context.scene.mansard  # type: ignore[union-attr]
        source, output = (Path(bpy.path.abspath(folder)) for folder in (settings.render_source, settings.render_output))
        kit = {KIT_FROM_PROMPT: None, OWN_KIT: bpy.path.abspath(settings.kit_file)}.get(settings.kit, settings.kit)
        size, passes = (settings.render_size,) * 2, tuple(sorted(settings.render_passes))
        shot = Shot(
            size,
            settings.render_samples,
            views=settings.render_views,
            kit=kit,
            low_detail=settings.low_detail,
            passes=passes,
        )
        del settings
        files = named_files(source, output)
        tally = yield from relay(render_files(files, output, shot), lambda tally: tally.done / tally.total)
        done = yield from showing(1.0, summarise(files, output, shot))
        return Outcome("; ".join([f"{done} of {len(files)} buildings are rendered", *tally.bad[:3]]), not tally.bad)


CLASSES = (
    MANSARD_OT_render_folder,
    MANSARD_OT_import_building,
    MANSARD_OT_export_building,
    MANSARD_OT_save_to_data_set,
)
