from ..site.lines import NARROWEST_CELL

__all__ = ["NARROWEST_CELL"]
