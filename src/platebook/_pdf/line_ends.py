"""A repair to WeasyPrint's line breaking."""

from functools import cache
from math import inf
from typing import Any


@cache
def mend_line_breaking() -> None:
    """Where text fills a line to within a space, WeasyPrint 70 ends that line after one word.

    A slightly narrower line avoids the fault, so a line that is half empty is tried again so.
    """
    from weasyprint.layout import inline

    split = inline.split_first_line

    def split_well(text: str, style: Any, context: Any, room: Any, *rest: Any, **more: Any) -> Any:
        line = split(text, style, context, room, *rest, **more)
        _, length, resume_index, width, *_ = line
        if resume_index is None or room in (None, inf) or 2 * width > room:
            return line
        again = split(text, style, context, room - style["font_size"] / 2, *rest, **more)
        return again if again[1] > length else line

    inline.split_first_line = split_well
