"""The attribution that an extract carries, as licenses such as CC BY require."""

from collections.abc import Iterable

from markupsafe import Markup

from platebook._document.metadata import Metadata
from platebook._writers.theme import Theme
from platebook._writers.typography import text_html

_MOST_NAMES_IN_A_LINE = 6


def credit(whole: Metadata, theme: Theme) -> list[Markup]:
    """A line on the work and a line on its terms, or none if only its title is known."""
    if not (whole.authors or whole.license or whole.address):
        return []
    translate, authors = theme.translate, theme.messages["name_separator"].join(whole.authors)
    if len(whole.authors) > _MOST_NAMES_IN_A_LINE:
        authors = translate("and_others", name=whole.authors[0])
    version = whole.version and translate("version", version=whole.version)
    license = whole.license and translate("license", license=whole.license_with_url)
    lines = (translate("extract_of", book=whole.title), authors, version), (license, whole.address)
    return [line for facts in lines if (line := _joined(facts, whole.lang))]


def _joined(facts: Iterable[str], lang: str) -> Markup:
    shown = (f if isinstance(f, Markup) else text_html(f, lang) for f in facts if f)
    return Markup(" · ").join(shown)
