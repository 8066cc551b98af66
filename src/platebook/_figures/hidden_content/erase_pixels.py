"""Erase the pixels of an image that do not show. Its size stays, so nothing moves."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

_MOST_LOSSLESS_PIXELS = 1_000_000


def blanked(samples: NDArray[Any], seen: Image.Image) -> NDArray[Any]:
    """Replace each pixel outside the mask `seen` by the nearest one inside it.

    A flat fill would show as a fringe when a viewer smooths the image.
    """
    height, width = samples.shape[:2]
    if seen.width < width or seen.height < height:
        seen = seen.filter(ImageFilter.MaxFilter(3))
    mask = np.asarray(seen.resize((width, height), Image.Resampling.BOX)) > 0
    rows = np.asarray(mask.any(axis=1))
    if not rows.any():
        return np.zeros_like(samples)
    result = samples.copy()
    for row in np.flatnonzero(rows & ~mask.all(axis=1)):
        result[row] = samples[row, _nearest(mask[row])]
    return result[_nearest(rows)]


def _nearest(seen: NDArray[Any]) -> NDArray[np.intp]:
    """For each position in a row of flags, the index of the nearest flag that is set."""
    places = np.flatnonzero(seen)
    return places[np.searchsorted((places[:-1] + places[1:]) / 2, np.arange(len(seen)))]


def blanked_image(image: Image.Image, seen: Image.Image) -> Image.Image:
    """Like `blanked`, for a Pillow image in mode L, RGB or RGBA."""
    return Image.fromarray(blanked(np.asarray(image), seen))


def stays_lossy(seen: Image.Image) -> bool:
    """Whether so much of a JPEG shows that it must be compressed again, for the file's size."""
    return seen.histogram()[255] > _MOST_LOSSLESS_PIXELS
