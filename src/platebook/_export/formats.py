"""The formats. Each is a row here, and the command reads the row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from platebook._base.diagnostics import SourceError
from platebook._base.world import World
from platebook._export.cairo import eps_file, png_file, require_cairo
from platebook._export.drawio import drawio_file, pictures_note
from platebook._export.motion.css import animated_svg_file
from platebook._export.motion.films import gif_file, mp4_file, require_ffmpeg
from platebook._export.pdf import pdf_file
from platebook._export.settings import Settings
from platebook._export.subjects import Subject
from platebook._export.svg import svg_file
from platebook._text.palette import run_with
from platebook._text.static_fonts import font_folder


@dataclass(frozen=True)
class Format:
    suffix: str
    draw: Callable[[Subject, Settings, Path], bytes]
    """Runs in a worker, with the folder of fonts."""
    refuses: tuple[str, ...] = ()
    """The flags that it could only ignore."""
    require: Callable[[], object] = lambda: None
    """Raises `SourceError` if this machine lacks what the format needs."""
    animated: bool = False
    """Whether it takes only subjects with a script."""
    note: Callable[[Sequence[Subject]], str] = lambda _: ""
    """What the summary should say of these subjects, if anything."""


SLIDES = "slides"
"""The one format that is a file for each edition, and not for each figure."""
STILL_FLAGS = ("dpi", "transparent", "outline_text")
_PATIENCE_WITH_FILMS = 10

FORMATS = {
    "svg": Format(".svg", svg_file, refuses=("dpi",)),
    "png": Format(".png", png_file, require=require_cairo),
    "eps": Format(".eps", eps_file, require=require_cairo),
    "pdf": Format(".pdf", pdf_file, refuses=("dpi", "outline_text")),
    "drawio": Format(".drawio", drawio_file, ("width", *STILL_FLAGS), note=pictures_note),
    "animated-svg": Format(".animated.svg", animated_svg_file, STILL_FLAGS, animated=True),
    "gif": Format(".gif", gif_file, STILL_FLAGS, require_cairo, animated=True),
    "mp4": Format(".mp4", mp4_file, STILL_FLAGS, require_ffmpeg, animated=True),
}


def export_files(
    subjects: Sequence[Subject], format: Format, settings: Settings, world: World
) -> dict[str, bytes]:
    """Each file by its name, made on all cores. Each of the others is an error in the report."""
    fonts, files = font_folder(world.cache), {}
    jobs = [
        partial(run_with, s.palette, partial(format.draw, s, settings, fonts)) for s in subjects
    ]
    seconds = world.time_limit * (_PATIENCE_WITH_FILMS if format.animated else 1)
    results = world.run("Exporting figures", jobs, seconds)
    for subject, result in zip(subjects, results, strict=True):
        if isinstance(result, SourceError):
            world.report.add(result.placed(subject.place))
        else:
            files[subject.metadata.name + format.suffix] = result
    if note := format.note(subjects):
        world.report.note(note)
    return files
