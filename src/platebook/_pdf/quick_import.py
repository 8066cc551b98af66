"""Importing this imports WeasyPrint in about half its usual time. Runs in workers."""

import ctypes.util
import sys
from types import SimpleNamespace
from typing import Any

# Binding embeds the fonts, so WeasyPrint never calls these.
_UNUSED: dict[str, Any] = {
    "fontTools.subset": SimpleNamespace(),
    "fontTools.varLib.instancer": SimpleNamespace(instantiateVariableFont=None),
}


def _import_weasyprint() -> None:
    stand_ins = {name: module for name, module in _UNUSED.items() if name not in sys.modules}
    find_library = ctypes.util.find_library
    sys.modules.update(stand_ins)
    if sys.platform == "linux":
        # It tries each library's Windows names first, and looking for one starts a compiler.
        ctypes.util.find_library = lambda name: None
    try:
        import weasyprint  # noqa: F401
    finally:
        ctypes.util.find_library = find_library
        for name in stand_ins:
            del sys.modules[name]


_import_weasyprint()
