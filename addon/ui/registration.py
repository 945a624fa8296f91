"""The add-on's classes and settings, as Blender is told of them."""

import bpy

from . import (
    brief_fields,
    edit_operators,
    edit_panels,
    file_operators,
    furniture_operators,
    kit_editor,
    look_fields,
    note_operators,
    operators,
    panels,
    piece_operators,
    presets,
    rehearsal,
    retopology,
    room_operators,
    settings,
    shape_tool,
    site_operators,
    street_panel,
    thumbnails,
)
from .buttons import SteppedOperator

_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (
        *settings.CLASSES,
        *brief_fields.CLASSES,
        *look_fields.CLASSES,
        *operators.CLASSES,
        *edit_operators.CLASSES,
        *piece_operators.CLASSES,
        *file_operators.CLASSES,
        *furniture_operators.CLASSES,
        *note_operators.CLASSES,
        *presets.CLASSES,
        *panels.CLASSES,
        *edit_panels.CLASSES,
        *room_operators.CLASSES,
        *shape_tool.CLASSES,
        *street_panel.CLASSES,
        *site_operators.CLASSES,
        *kit_editor.CLASSES,
        *retopology.CLASSES,
    )
)


def register() -> None:
    # A job that was running when the add-on was disabled never said that it had ended.
    SteppedOperator.progress = None
    _register_classes()
    bpy.types.VIEW3D_MT_object_context_menu.prepend(edit_panels.context_menu)  # type: ignore[arg-type]
    bpy.types.WindowManager.mansard_note = bpy.props.PointerProperty(type=note_operators.MansardNote)  # type: ignore[attr-defined]
    shape_tool.register()
    bpy.types.Scene.mansard = bpy.props.PointerProperty(type=settings.MansardSettings)  # type: ignore[attr-defined]
    bpy.types.Scene.mansard_brief = bpy.props.PointerProperty(type=brief_fields.MansardBrief)  # type: ignore[attr-defined]
    bpy.types.Scene.mansard_look = bpy.props.PointerProperty(type=look_fields.MansardLook)  # type: ignore[attr-defined]
    bpy.types.Scene.mansard_kit = bpy.props.PointerProperty(type=kit_editor.KitDraft)  # type: ignore[attr-defined]
    bpy.types.Scene.mansard_retopology = bpy.props.PointerProperty(  # type: ignore[attr-defined]
        type=retopology.MansardRetopologySettings
    )


def unregister() -> None:
    bpy.types.VIEW3D_MT_object_context_menu.remove(edit_panels.context_menu)  # type: ignore[arg-type]
    del bpy.types.WindowManager.mansard_note  # type: ignore[attr-defined]
    thumbnails.forget()
    rehearsal.stop()
    for name in ("mansard", "mansard_brief", "mansard_look", "mansard_kit", "mansard_retopology"):
        delattr(bpy.types.Scene, name)
    shape_tool.unregister()
    _unregister_classes()
