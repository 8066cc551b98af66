"""Choose the family of ours that substitutes for each font that a drawing names."""

import re
from dataclasses import dataclass
from functools import lru_cache

from platebook._text.faces import ARIAL_LIKE, CJK, FACES, MONO, SANS, SERIF

_TIMES_LIKE = "STIXGeneral"
_SEGOE_LIKE = "Noto Sans"


@dataclass(frozen=True)
class FontSubstitute:
    family: str
    stretch: float | None
    """The width of the font asked for over that of `family`. None if it is that very font."""


# Whole names, in lower case. Where a font's own widths are not published, the stretch is the
# median ratio of the room that PowerPoint left for a run to that run's width in the substitute.
_KNOWN = (
    (r"(arial|helvetica|liberation sans|nimbus sans).* (narrow|condensed)", ARIAL_LIKE, 0.82),
    (r"aptos narrow", SANS, 0.92),
    (r"arial.*|helvetica.*|liberation sans|nimbus sans.*|trebuchet ms|roboto", ARIAL_LIKE, 1),
    (r"calibri.*|carlito|candara|corbel|myriad.*|source sans.*|lato|gill sans.*", SANS, 1),
    (r"dengxian.*|等线.*|aptos.*", SANS, 1.03),
    (r"microsoft yahei.*|微软雅黑.*|open sans|inter|nunito", _SEGOE_LIKE, 1),
    (r"segoe ui.*|gadugi|tahoma", _SEGOE_LIKE, 0.97),
    (r"verdana|bitstream vera sans|lucida (grande|sans.*)", "DejaVu Sans", 1),
    (r"times.*|liberation serif|tinos|nimbus roman.*|stix.*", _TIMES_LIKE, 1),
    (r"bell mt", _TIMES_LIKE, 1.03),
    (r"cambria.*|caladea|georgia|palatino.*|book antiqua", _TIMES_LIKE, 1.06),
    (r"n?simsun|st(song|kaiti|fangsong)|(kaiti|fangsong|songti).*|宋体|楷体|仿宋", _TIMES_LIKE, 1),
    (r"(eb )?garamond.*|cm[a-z]+\d+|computer modern.*|latin modern.*|symbol", _TIMES_LIKE, 1),
    (r"dejavu serif|bitstream vera serif|noto serif.*|source serif.*", SERIF, 1),
    (r"pingfang.*|noto sans cjk.*|source han sans.*|hiragino.*|思源黑体.*", CJK, 1),
    (r"simhei|黑体|heiti.*", SANS, 1),
    (r"consolas", MONO, 0.916),
    (r"courier.*|menlo|monaco|cascadia.*|comic shanns|lucida console|.*\b(mono|code)\b.*", MONO, 1),
    (r"virgil|excalifont|comic sans.*", ARIAL_LIKE, 1),
    (r"(ui-)?monospace", MONO, 1),
    (r"(ui-)?serif|math", _TIMES_LIKE, 1),
    (r"(ui-)?sans(-serif)?|system-ui|-apple-system|cursive|fantasy", ARIAL_LIKE, 1),
)
_OURS = {face.family.lower(): face.family for face in FACES}


def family_names(families: str) -> list[str]:
    return [name for part in families.lower().split(",") if (name := part.strip(" \t\n'\""))]


@lru_cache(maxsize=1024)
def substitute_font(families: str) -> FontSubstitute:
    """The substitute for the first known name in a `font-family`. The default is Times."""
    names = family_names(families) or ["serif"]
    for name in names:
        if name in _OURS:
            return FontSubstitute(_OURS[name], None)
        for pattern, family, stretch in _KNOWN:
            if re.fullmatch(pattern, name[:100]):
                return FontSubstitute(family, stretch)
    return FontSubstitute(ARIAL_LIKE, 1)
