"""`platebook init`: a book to start from."""

import os
from pathlib import Path

from platebook._base.diagnostics import UsageError, display_path
from platebook._base.files import write_atomically
from platebook._base.root import BUILT_IN
from platebook._commands.arguments import PathLike
from platebook._commands.output import Result


def init(folder: PathLike, *, atlas: bool = False) -> Result:
    """Write the sources of a demo book, or of the atlas, into `folder`. No file is replaced."""
    model = BUILT_IN / ("diagrams" if atlas else "templates/demo")
    target = Path(folder).absolute()
    found = (path.relative_to(model) for path in sorted(model.rglob("*")) if path.is_file())
    names = [name for name in found if "__pycache__" not in name.parts]
    if target.is_file():
        raise UsageError(f"{folder} is a file: name a new folder")
    if taken := [name for name in names if os.path.lexists(target / name)]:
        raise UsageError(f"{folder} already holds {taken[0]}: name a new folder")
    for name in names:
        write_atomically(target / name, (model / name).read_bytes())
    shown = display_path(target)
    what = "the atlas's sources" if atlas else "a small book"
    flags = "--allow-code --out build" if atlas else "-o demo.pdf"
    notes = (f"Wrote {what} in {shown}. Build it with:", f"  platebook build {shown} {flags}")
    return Result((), (), notes, ok=True)
