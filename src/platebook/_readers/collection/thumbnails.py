"""The best file for a picture: the vector behind a thumbnail, or else the full-size raster."""

import re
import unicodedata
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from platebook._document.figure import KIND_BY_SUFFIX
from platebook._readers.exclusions import Exclusions
from platebook._readers.folders import entries_under

# What a thumbnail adds to its original's name, such as `-small` or `@2x`.
_SIZE_MARK = re.compile(r"([-_. ](thumb(nail)?|small|preview)|@\dx)$")
# Words in the names of folders that hold rasters, and of those that hold their originals.
_RENDERINGS = re.compile(r"png|jpe?g|thumb|small|preview|raster|缩略图")
_VECTORS = re.compile(r"svg|vector|source|original|矢量")


def kind_of(path: Path | None) -> str:
    return KIND_BY_SUFFIX.get(path.suffix.lower(), "") if path else ""


class Thumbnails:
    def __init__(self, root: Path, excluded: Exclusions) -> None:
        self._root, self._withheld = root, excluded

    def original_of(self, shown: Path | None, linked: Path | None = None) -> Path | None:
        """The file to print for the picture `shown`, which is a link to `linked`."""
        if shown and kind_of(shown) != "raster":
            return shown
        same_name = shown and linked and _name(shown) == _name(linked)
        if kind_of(linked) == "svg" or (kind_of(linked) == "pdf" and same_name):
            return linked
        rasters = [path for path in (linked, shown) if path and kind_of(path) == "raster"]
        return next(filter(None, map(self._vector_near, rasters)), next(iter(rasters), None))

    def _vector_near(self, raster: Path) -> Path | None:
        """`week1/fig.png` is not `week2/fig.svg`: the folders' names must say that they pair."""
        namesakes = [p for p in self._vectors.get(_name(raster), []) if p not in self._withheld]
        beside = [path for path in namesakes if path.parent == raster.parent]
        paired = [path for path in namesakes if _folders_pair(raster.parent, path.parent)]
        return beside[0] if beside else paired[0] if len(paired) == 1 else None

    @cached_property
    def _vectors(self) -> dict[str, list[Path]]:
        by_name = defaultdict(list)
        for path in entries_under(self._root):
            if kind_of(path) == "svg" and not path.is_symlink():
                by_name[_name(path)].append(path)
        return by_name


def _name(path: Path) -> str:
    return _SIZE_MARK.sub("", unicodedata.normalize("NFC", path.stem).casefold())


def _folders_pair(rasters: Path, vectors: Path) -> bool:
    """Whether two folders differ only in one name that states a format or a size."""
    ours = [step.lower() for step in rasters.parts if step not in vectors.parts]
    theirs = [step.lower() for step in vectors.parts if step not in rasters.parts]
    if len(ours) > 1 or len(theirs) > 1:
        return False
    return bool(_RENDERINGS.search("".join(ours)) or _VECTORS.search("".join(theirs)))
