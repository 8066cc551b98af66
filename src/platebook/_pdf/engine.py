"""WeasyPrint, set up to see our fonts alone and to fetch nothing. Runs in workers."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platebook._base.diagnostics import SourceError
from platebook._text.faces import MONO, SANS, SERIF
from platebook._text.fontconfig import environment, write_settings

_GENERIC = {"sans-serif": SANS, "serif": SERIF, "monospace": MONO}
INSTALL_HINT = (
    "install it with `apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0`, "
    "`dnf install pango` or `brew install pango`"
)


@cache
def font_configuration(fonts: Path) -> Any:
    """Fontconfig reads only this, so a machine's own fonts and settings cannot change a page."""
    aliases = "".join(
        f'<alias binding="strong"><family>{generic}</family>'
        f"<prefer><family>{family}</family></prefer></alias>"
        for generic, family in _GENERIC.items()
    )
    with (
        TemporaryDirectory() as scratch,
        environment(write_settings(Path(scratch), fonts, fonts.with_suffix(".index"), aliases)),
    ):
        try:
            import_module("platebook._pdf.quick_import")
        except OSError:
            raise SourceError("the Pango library is missing", INSTALL_HINT) from None
        from weasyprint.text.fonts import FontConfiguration

        return FontConfiguration()


@cache
def url_fetcher() -> Any:
    from weasyprint.urls import URLFetcher

    class Refusing(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> None:
            raise ValueError("templates and styles cannot load files")

    return Refusing()


@lru_cache(maxsize=32)
def style_sheet(text: str, fonts: Path) -> tuple[Any, tuple[str, ...]]:
    """A parsed style sheet, and WeasyPrint's complaints about it."""
    font_config = font_configuration(fonts)
    from weasyprint import CSS

    with complaints() as found:
        sheet = CSS(string=text, font_config=font_config, url_fetcher=url_fetcher())
    return sheet, tuple(found)


@contextmanager
def complaints() -> Iterator[list[str]]:
    """Collect what WeasyPrint logs. It skips what it cannot do, and that must not pass unseen."""
    found: list[str] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            found.append(record.getMessage())

    logger, collector = logging.getLogger("weasyprint"), Collector(logging.WARNING)
    logger.addHandler(collector)
    try:
        yield found
    finally:
        logger.removeHandler(collector)
