"""The buttons that read and write files."""

from itertools import count
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ...engine.building.file import read_building, write_building
from ...engine.errors import MansardError
from ...engine.looks.appearance import items_of
from ...engine.steps import showing
from ...primitives_library.export_options import COLLISIONS, ENGINES, ExportOptions
from ..export.elsewhere import can_export_elsewhere, exporting_elsewhere
from ..export.staging import families_of, hidden_among, home_of
from ..export.writers import export
from ..jobs.generation import all_or_nothing
from ..jobs.other_process import CannotStart
from ..jobs.rendering import rendering_folder
from ..render.batch import named_files
from ..render.studio import Shot
from ..scene.building import read_scene, select
from ..scene.free_place import step_aside, whereabouts
from ..scene.instancer import INSTANCER_KEY
from ..scene.new_data import with_ids
from ..scene.piece_objects import CLASS_KEY
from ..scene.placement import Placement
from .buttons import Button, Job, Outcome, SteppedFileButton, SteppedOperator
from .current import OnBuilding, selected_roots
from .settings import KIT_FROM_PROMPT, OWN_KIT, chosen_kit

_FORMATS = {
    ".glb": "glTF",
    ".fbx": "FBX",
    ".usdc": "USD",
    ".obj": "OBJ",
    ".json": "Building JSON",
    ".svg": "Floor Plans",
}


class MANSARD_OT_import_building(SteppedFileButton):
    """Add a building from a Mansard or AssetFormer JSON file, at the 3D cursor"""

    bl_idname = "mansard.import_building"
    bl_label = "Import JSON"

    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})

    def job(self) -> Job:
        building = read_building(bpy.path.abspath(self.filepath))
        if not len(building.pieces):
            raise MansardError(f"{self.filepath} holds no pieces")
        yield 0.2
        scene: Any = bpy.context.scene
        kit, instanced = chosen_kit(scene.mansard)(building), scene.mansard.instanced
        with all_or_nothing() as placements:
            placements.append(placement := Placement(scene, building.prompt or "", scene.mansard.cell_size))
            placement.pose(building, scene)
            del scene
            yield from showing(0.5, placement.complete(building, kit, instanced))
        step_aside(placement.root, building.grid.centres(items_of(building)), home := placement.root.location.copy())
        select([placement.root])
        return Outcome("; ".join([f"Imported {len(building.pieces)} pieces", *whereabouts(placement.root, home)]))


def _take_the_engine_s_format(button: Any, _context: Any) -> None:
    if button.engine in ENGINES:
        button.format = ENGINES[button.engine].suffix


class MANSARD_OT_export_building(OnBuilding, SteppedFileButton):
    """Write the selected buildings as they stand, with your materials and whatever you have parented to them"""

    bl_idname = "mansard.export_building"
    bl_label = "Export"
    bl_options: set[Any] = set()

    format: EnumProperty(name="Format", items=[(suffix, name, "") for suffix, name in _FORMATS.items()])
    engine: EnumProperty(
        name="Game Engine",
        items=[
            ("none", "None", "The pieces as they stand, or as the options below say"),
            *((name, name.title(), "With collision, levels of detail and lightmap UVs") for name in ENGINES),
        ],
        update=_take_the_engine_s_format,
    )
    merged: BoolProperty(name="One Mesh", description="Merge the pieces. Otherwise they share their meshes")
    lods: BoolProperty(name="Levels of Detail", description="Three merged meshes: full, light, and the outside alone")
    collision: EnumProperty(
        name="Collision",
        items=[
            ("none", "None", ""),
            *((name, name.title(), "With open doors, and ramps on stairs") for name in COLLISIONS),
        ],
    )

    check_existing: BoolProperty(default=True, options={"HIDDEN"})

    def suffix(self) -> str:
        return self.format

    def draw(self, _context: Any) -> None:
        layout: Any = self.layout
        layout.use_property_split = True
        for name in ("engine", "format", *("merged", "lods", "collision") * (self.engine == "none")):
            layout.prop(self, name)

    def job(self) -> Job:
        path, collision = Path(bpy.path.abspath(self.filepath)), None if self.collision == "none" else self.collision
        options = ExportOptions(merged=self.merged, lods=self.lods, collision=collision)
        options = options if self.engine == "none" else ExportOptions(engine=self.engine)
        roots = selected_roots(bpy.context)
        if path.suffix.lower() in (".json", ".svg"):
            export(roots, path, ExportOptions())
            return Outcome(f"Wrote {path}")
        hidden = hidden_among(families_of(roots), home_of(roots)[1])
        missing = sum(CLASS_KEY in each or INSTANCER_KEY in each for each in hidden)
        outcome = Outcome(f"Wrote {path}" + f", without hidden pieces: {missing}" * bool(missing), not missing)
        if self.watched and can_export_elsewhere(roots):
            ids, steps = [root.session_uid for root in roots], exporting_elsewhere(roots, path, options)
            del roots, hidden
            try:
                yield from showing(0.5, steps)
                return outcome
            except CannotStart:
                roots = with_ids(bpy.data.objects, ids)
        export(roots, path, options)
        return outcome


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
        kit = None
        if settings.kit != KIT_FROM_PROMPT:
            chosen_kit(settings)
            kit = bpy.path.abspath(settings.kit_file) if settings.kit == OWN_KIT else settings.kit
        shot = Shot(
            (settings.render_size,) * 2,
            settings.render_samples,
            views=settings.render_views,
            kit=kit,
            low_detail=settings.low_detail,
            passes=tuple(sorted(settings.render_passes)),
        )
        del settings
        total = len(named_files(source, output))
        problems = yield from rendering_folder(source, output, shot)
        return Outcome(
            "; ".join([f"{total - len(problems)} of {total} buildings are rendered", *problems[:3]]), not problems
        )


CLASSES = (
    MANSARD_OT_render_folder,
    MANSARD_OT_import_building,
    MANSARD_OT_export_building,
    MANSARD_OT_save_to_data_set,
)
