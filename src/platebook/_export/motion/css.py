"""An animation as one SVG file, moved by CSS alone, so that it plays inside an `img`."""

from collections import defaultdict
from pathlib import Path

from platebook._export.items import ExportItem
from platebook._export.motion.animation import WIDTH, animation_of
from platebook._export.motion.frames import pixels_across
from platebook._export.motion.tracks import Track, Value
from platebook._export.settings import Settings
from platebook._export.svg import embed_fonts, finished
from platebook._figures.svg.tree import Element, add
from platebook._text.formula import numbers


def animated_svg_file(item: ExportItem, settings: Settings, fonts: Path) -> bytes:
    """A viewer that ignores the CSS, or prefers reduced motion, shows the whole figure still."""
    animation = animation_of(item)
    names: dict[str, str] = {}
    playing: dict[Element, list[str]] = defaultdict(list)
    for track in animation.tracks:
        track.show(0)
        name = names.setdefault(_keyframes(track, animation.seconds), f"pb{len(names)}")
        for element in track.elements:
            playing[element].append(name)
    rules = {}
    for element, own in playing.items():
        element.set("class", name := "-".join(own))
        rules[name] = ",".join(f"{one} {animation.seconds:.2f}s linear infinite" for one in own)
    sheet = [
        "@media (prefers-reduced-motion:no-preference){",
        *(f".{name}{{animation:{rule}}}" for name, rule in rules.items()),
        "}",
        *(f"@keyframes {name}{{{keyframes}}}" for keyframes, name in names.items()),
    ]
    embed_fonts(animation.root, fonts)
    add(animation.root, "style", "\n".join(sheet))
    width = settings.width or pixels_across(item, settings) * 0.75
    size = width, animation.height * width / WIDTH
    return finished(animation.root, item, size, transparent=False)


def _keyframes(track: Track, seconds: float) -> str:
    """The body of an @keyframes rule. Keys inside a stretch of equal values are left out."""
    keys = [*track.keys, (seconds, track.at(seconds))]
    times: dict[Value, list[str]] = defaultdict(list)
    for index, (time, value) in enumerate(keys):
        if not 0 < index < len(keys) - 1 or not keys[index - 1][1] == value == keys[index + 1][1]:
            times[value].append(f"{numbers((min(100 * time / seconds, 100),), 4)}%")
    return "".join(f"{','.join(at)}{{{_declared(track, value)}}}" for value, at in times.items())


def _declared(track: Track, value: Value) -> str:
    unit = "" if track.property == "opacity" else "px"
    text = ",".join(numbers((number,), 2) + unit for number in value)
    return f"{track.property}:{f'translate({text})' if track.property == 'transform' else text}"
