"""An animation's frames as a GIF, or as a video."""

import io
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from PIL import Image

from platebook._base.diagnostics import SourceError
from platebook._export.cairo import require_cairo
from platebook._export.items import ExportItem
from platebook._export.motion.animation import Animation, animation_of
from platebook._export.motion.frames import FrameRenderer, pixels_across
from platebook._export.settings import Settings

_GIF_FRAME_MS, _VIDEO_RATE, _VIDEO_PIXELS = 80, 25, 1280
_COLORS, _FLAT_COLORS, _SAMPLES = 255, 96, 12  # One more color stands for "unchanged".
_VIDEO_KEYS = {"creator": "artist", "rights": "copyright", "source": "comment"}
_ENCODING = (
    # Video players need an even width and height, and guess a color space that is not stated.
    *("-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white,scale=out_color_matrix=bt709"),
    *("-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"),
    *("-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-pix_fmt", "yuv420p"),
    *("-threads", "1", "-fflags", "+bitexact", "-movflags", "+faststart"),
)


def gif_file(item: ExportItem, settings: Settings, fonts: Path) -> bytes:
    animation, output = animation_of(item), io.BytesIO()
    renderer = FrameRenderer(animation, pixels_across(item, settings), fonts)
    palette, frames, durations = _palette(renderer, animation), [], []
    for picture, count in renderer.frames(1000 / _GIF_FRAME_MS):
        frames.append(picture.quantize(palette=palette, dither=Image.Dither.NONE))
        durations.append(count * _GIF_FRAME_MS)
    comment = "\n".join(f"{name.title()}: {value}" for name, value in item.facts.items())
    first, *rest = frames
    first.info["comment"] = comment.encode()
    first.save(output, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return output.getvalue()


def _palette(renderer: FrameRenderer, animation: Animation) -> Image.Image:
    """One palette for all frames, so that colors do not flicker. It has the commonest colors
    exactly, and approximates the blends of fades and antialiasing.
    """
    width, height = renderer.size
    samples = Image.new("RGB", (width, height * _SAMPLES))
    for n in range(_SAMPLES):
        samples.paste(renderer.picture(animation.seconds * n / _SAMPLES), (0, height * n))
    counted = sorted(samples.getcolors(samples.width * samples.height) or (), reverse=True)
    blends = samples.quantize(_COLORS - _FLAT_COLORS, Image.Quantize.FASTOCTREE).getpalette() or []
    colors = [color for _, color in counted[:_FLAT_COLORS] if isinstance(color, tuple)]
    colors += zip(blends[::3], blends[1::3], blends[2::3], strict=True)
    # Pillow matches colors coarsely, and would paint the white background in a near white.
    usable = [(255, 255, 255), *dict.fromkeys(c for c in colors if min(c) < 248)][:_COLORS]
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for color in usable for channel in color])
    return palette


def require_ffmpeg() -> str:
    require_cairo()
    if (program := shutil.which("ffmpeg")) is None:
        hint = "install it with `apt-get install ffmpeg` or `brew install ffmpeg`, or export a gif"
        raise SourceError("video needs ffmpeg, which is not on the PATH", hint)
    return program


def mp4_file(item: ExportItem, settings: Settings, fonts: Path) -> bytes:
    width = pixels_across(item, settings, _VIDEO_PIXELS)
    renderer = FrameRenderer(animation_of(item), width, fonts)
    command = [require_ffmpeg(), "-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgb24"]
    command += ["-s", "{}x{}".format(*renderer.size), "-r", str(_VIDEO_RATE), "-i", "-", *_ENCODING]
    for name, value in item.facts.items():
        command += ["-metadata", f"{_VIDEO_KEYS.get(name, name)}={value}"]
    with tempfile.TemporaryDirectory(prefix="platebook-") as folder:
        video, log = Path(folder, "video.mp4"), Path(folder, "log")
        with (
            suppress(BrokenPipeError),  # If ffmpeg stops reading, its log gives the cause.
            log.open("wb") as errors,
            subprocess.Popen([*command, video], stdin=subprocess.PIPE, stderr=errors) as ffmpeg,
        ):
            assert ffmpeg.stdin is not None
            for picture, count in renderer.frames(_VIDEO_RATE):
                ffmpeg.stdin.writelines([picture.tobytes()] * count)
        if ffmpeg.wait() or not video.exists():
            cause = " ".join(log.read_text("utf-8", "replace").split())[:300]
            raise SourceError(f"ffmpeg failed: {cause}", "it needs the libx264 encoder")
        return video.read_bytes()
