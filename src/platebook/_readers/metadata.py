"""A book's title, authors, version and license: from its sources, or else from the options."""

import os
import re
from datetime import UTC, date, datetime

from platebook._base.diagnostics import UsageError
from platebook._document.metadata import Metadata
from platebook._document.options import Options
from platebook._readers.fields import Fields

METADATA_KEYS = (
    *("name", "title", "subtitle", "authors", "version", "license"),
    *("date", "url", "doi", "description"),
)
LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*")


def read_metadata(fields: Fields, options: Options, lang: str, name: str, title: str) -> Metadata:
    """`name` and `title` serve when neither the fields nor the options give one."""
    url = fields.text("url")
    if url and not url.startswith(("http://", "https://")):
        fields.error("url", f"{url!r} is not a web address", "start it with https://")
    return Metadata(
        name=read_name(fields, name),
        lang=lang,
        title=options.title or fields.text("title", lang) or title,
        subtitle=fields.text("subtitle", lang),
        typed_authors=options.authors or fields.texts("authors", lang),
        version=options.book_version or fields.text("version"),
        license=options.license or fields.text("license"),
        date=fields.day("date") or source_date(),
        url=url,
        doi=fields.text("doi"),
        description=fields.text("description", lang),
    )


def read_name(fields: Fields, default: str) -> str:
    name = fields.text("name")
    if name and not re.fullmatch(r"\w[\w. -]*", name):
        fields.error("name", f"{name!r} cannot name a file", "use letters, digits and hyphens")
        return default
    return name or default


def source_date() -> date | None:
    if not (seconds := os.environ.get("SOURCE_DATE_EPOCH")):
        return None
    try:
        return datetime.fromtimestamp(int(seconds), UTC).date()
    except (ValueError, OverflowError, OSError):
        raise UsageError(f"SOURCE_DATE_EPOCH={seconds} is not a number of seconds") from None
