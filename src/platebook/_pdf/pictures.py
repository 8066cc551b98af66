"""A finished book's pages as PNG pictures, for looking at a plate while drawing it."""

import io
from collections import Counter
from collections.abc import Collection, Sequence

from platebook._pdf.book import Printed
from platebook._pdf.paginate import PlacedSection

_DOTS_PER_INCH = 144


def page_pictures(
    book: Printed, sections: Sequence[PlacedSection], ids: Collection[str]
) -> dict[str, Printed]:
    """The pages of the sections in `ids`, named ID, ID-2, ID-3 and so on."""
    import pypdfium2

    pictures, index = {}, 0
    counts = Counter[str]()
    with pypdfium2.PdfDocument(book.data) as document:
        for placed in sections:
            index += placed.blank_before
            for offset in range(len(placed.layout.pages)) if placed.section.id in ids else ():
                picture = io.BytesIO()
                page = document[index + offset].render(scale=_DOTS_PER_INCH / 72)
                page.to_pil().save(picture, "PNG", compress_level=3)
                counts[id := placed.section.id] += 1
                name = f"{id}-{counts[id]}" if counts[id] > 1 else id
                pictures[name] = Printed(picture.getvalue(), pages=1)
            index += len(placed.layout.pages)
    return pictures
