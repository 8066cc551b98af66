"""An animation as pictures. Each layer is drawn once, and each frame stacks the layers."""

import io
from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby
from pathlib import Path

from lxml import etree
from PIL import Image

from platebook._base.diagnostics import SourceError
from platebook._export.cairo import require_cairo
from platebook._export.items import ExportItem
from platebook._export.motion.animation import WIDTH, Animation, empty_svg, figure_scale
from platebook._export.settings import Settings
from platebook._figures.svg.render import render_pictures
from platebook._figures.svg.tree import discard, serialize

_USUAL_PIXELS, _MOST_PIXELS_UNASKED, _FEWEST_PIXELS, _MOST_PIXELS = 800, 1920, 16, 4096
_SMALLEST_TEXT = 7.5


def pixels_across(item: ExportItem, settings: Settings, usual: int = _USUAL_PIXELS) -> int:
    """The width in pixels. Without --width, a shrunken figure gets more to keep text legible."""
    if settings.width:
        return round(settings.width / 0.75)
    text = (item.figure.text_size or _SMALLEST_TEXT) * figure_scale(item.figure)
    return max(usual, min(round(_USUAL_PIXELS * _SMALLEST_TEXT / text), _MOST_PIXELS_UNASKED))


class FrameRenderer:
    def __init__(self, animation: Animation, width: int, fonts: Path) -> None:
        self._animation, self._scale = animation, width / WIDTH
        self.size = (width, round(animation.height * self._scale))
        if min(self.size) < _FEWEST_PIXELS or max(self.size) > _MOST_PIXELS:
            message = f"the animation would be {self.size[0]} by {self.size[1]} pixels"
            hint = f"choose a --width that keeps each side from {_FEWEST_PIXELS} to {_MOST_PIXELS}"
            raise SourceError(message, hint)
        tracks, effects = animation.tracks, animation.effects
        self._tracks = {(e, t.property): t for t in tracks for e in t.elements}
        self._effects = [t for t in tracks if effects in t.elements[0].iterancestors()]
        drawn = render_pictures(list(self._layers_alone()), fonts, 72 * self._scale)
        self._layers = []
        for layer, png in zip(animation.layers, drawn, strict=True):
            picture = Image.open(io.BytesIO(png))
            if box := picture.getbbox():
                self._layers.append((layer, picture.crop(box), box[:2]))
        self._stacked: tuple[object, Image.Image] | None = None

    def frames(self, rate: float) -> Iterator[tuple[Image.Image, int]]:
        """Each distinct picture, and the number of frames for which it is shown."""
        animation = self._animation
        times = (frame / rate for frame in range(round(animation.seconds * rate)))
        for _, alike in groupby(times, lambda time: [track.at(time) for track in animation.tracks]):
            first, *others = alike
            yield self.picture(first), 1 + len(others)

    def picture(self, time: float) -> Image.Image:
        frame = self._stack(time).copy()
        for track in self._effects:
            track.show(time)
        if lit := [effect for effect in self._animation.effects if effect.get("opacity") != "0"]:
            svg = empty_svg(WIDTH, self._animation.height)
            svg.extend(map(deepcopy, lit))
            effects = _draw_with_cairo(etree.tostring(svg), self.size)
            frame.paste(effects, mask=effects)
        return frame

    def _layers_alone(self) -> Iterator[str]:
        """An SVG for each layer, in which all the other layers are hidden."""
        hidden = [*self._animation.layers, self._animation.effects]
        for element in hidden:
            element.set("display", "none")
        for layer in self._animation.layers:
            discard(layer, "display")
            yield serialize(self._animation.root)
            layer.set("display", "none")
        for element in hidden:
            discard(element, "display")

    def _stack(self, time: float) -> Image.Image:
        """The layers as they are at `time`. The last result is reused if none has changed."""
        poses = []
        for layer, *_ in self._layers:
            faded, moved = (self._tracks.get((layer, name)) for name in ("opacity", "transform"))
            opacity = faded.at(time)[0] if faded else 1
            poses.append((opacity, *(moved.at(time) if moved else (0, 0))))
        if self._stacked is None or self._stacked[0] != poses:
            frame = Image.new("RGB", self.size, "white")
            for (_, picture, (x, y)), (opacity, dx, dy) in zip(self._layers, poses, strict=True):
                if opacity:
                    mask = picture.getchannel("A").point([round(a * opacity) for a in range(256)])
                    corner = x + round(dx * self._scale), y + round(dy * self._scale)
                    frame.paste(picture, corner, mask)
            self._stacked = poses, frame
        return self._stacked[1]


def _draw_with_cairo(svg: bytes, size: tuple[int, int]) -> Image.Image:
    """Reads the pixels from Cairo's memory, because encoding a PNG for each frame is slow."""
    surfaces = require_cairo()
    from cairosvg.parser import Tree

    tree = Tree(bytestring=svg)
    drawn = surfaces.PNGSurface(tree, None, 72, output_width=size[0], output_height=size[1]).cairo
    drawn.flush()
    return Image.frombytes("RGBA", size, bytes(drawn.get_data()), "raw", "BGRa", drawn.get_stride())
