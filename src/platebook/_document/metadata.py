"""What a book or a poster says about itself: its title, authors, version and license."""

import datetime
from dataclasses import dataclass

from platebook._document.citation import CitableWork, printed_name
from platebook._document.license import license_url


@dataclass(frozen=True, kw_only=True)
class Metadata:
    """What a title page says. An unknown field is empty, never guessed."""

    name: str
    """The stem of output files."""
    lang: str
    title: str
    subtitle: str = ""
    typed_authors: tuple[str, ...] = ()
    """As typed, with the braces that mark a family name or an organisation."""
    version: str = ""
    license: str = ""
    date: datetime.date | None = None
    url: str = ""
    doi: str = ""
    description: str = ""
    cited_as: CitableWork | None = None
    """The work that a collection asks its readers to cite."""

    @property
    def authors(self) -> tuple[str, ...]:
        return tuple(map(printed_name, self.typed_authors))

    @property
    def license_url(self) -> str:
        """The license's web address, unless `license` is that address already."""
        url = license_url(self.license)
        return "" if url == self.license else url

    @property
    def license_with_url(self) -> str:
        return f"{self.license} ({self.license_url})" if self.license_url else self.license

    @property
    def address(self) -> str:
        """The work's URL, or else the link for its DOI."""
        return self.url or (self.doi and f"https://doi.org/{self.doi}")

    @property
    def imprint(self) -> CitableWork | None:
        """The work to cite for this book. None if its title or authors are unknown."""
        if self.cited_as or not (self.title and self.authors):
            return self.cited_as
        year = self.date.year if self.date else None
        known = (self.version, year, self.license, self.url, self.doi)
        return CitableWork(self.title, self.typed_authors, *known, key=self.name)
