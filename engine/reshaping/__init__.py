"""Directing a building by its blocks and its bays. Only what must change does."""

from .adding import ADDED_KINDS, AddBlock
from .blocks import Blocks
from .changes import ROOF_FORMS, Change, DeleteBlock, MoveBlock, MoveFace, RaiseBlock, SetBlocks, SetForm
from .rebuilding import reshape, reshaping
from .replacing import offers, replace_with, replacing
from .sizing import SetSize

__all__ = [
    "ADDED_KINDS",
    "ROOF_FORMS",
    "AddBlock",
    "Blocks",
    "Change",
    "DeleteBlock",
    "MoveBlock",
    "MoveFace",
    "RaiseBlock",
    "SetBlocks",
    "SetForm",
    "SetSize",
    "offers",
    "replace_with",
    "replacing",
    "reshape",
    "reshaping",
]
