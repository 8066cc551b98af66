"""What pages draw with. Each font, figure and glyph of a formula is stored once."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import IndirectObject

from platebook._document.figure import Figure
from platebook._figures.pdf_objects import entry
from platebook._pdf.copier import Copier, Original
from platebook._pdf.fonts import Fonts
from platebook._pdf.objects import add, stream, update
from platebook._pdf.pages import SectionLayout, figure_name

_ANY_GLYPH = [-32000, -32000, 32000, 32000]


class Resources:
    def __init__(self, writer: PdfWriter, layouts: Iterable[SectionLayout], fonts: Path) -> None:
        self._writer, self._copier = writer, Copier(writer)
        self._fonts = Fonts(writer, (use for s in layouts for use in s.fonts), fonts)
        self._figures: dict[bytes, IndirectObject] = {}
        self._outlines: dict[str, IndirectObject] = {}

    def for_layout(self, layout: SectionLayout, figures: Iterable[Figure] = ()) -> IndirectObject:
        forms = {figure_name(index): self._figure(figure) for index, figure in enumerate(figures)}
        for name, drawing in layout.outlines.items():
            if name not in self._outlines:
                outline = stream(drawing, Subtype="Form", BBox=_ANY_GLYPH, Resources={})
                self._outlines[name] = add(self._writer, outline)
            forms[name] = self._outlines[name]
        resources = self._copy(PdfReader(io.BytesIO(layout.resources)).pages[0]["/Resources"])
        update(resources["/Font"], **{use.name: self._fonts.font(use) for use in layout.fonts})
        _offer(resources, forms)
        return add(self._writer, resources)

    def _figure(self, figure: Figure) -> IndirectObject:
        """The figure's page as a form that fills the unit square."""
        if figure.pdf not in self._figures:
            original = Original(figure.pdf)
            page = original.page
            left, bottom, right, top = map(float, page.mediabox)
            across, up = 1 / (right - left), 1 / (top - bottom)
            contents = page.get_contents()
            drawing = stream(
                contents.get_data() if contents is not None else b"",
                Type="XObject",
                Subtype="Form",
                BBox=[left, bottom, right, top],
                Resources=self._copier.copy(entry(page, "/Resources"), original),
                Group=self._copier.copy(page["/Group"], original) if "/Group" in page else None,
            )
            # Two forms: Chrome leaves out of copied text whatever a form's own matrix makes tiny.
            form = stream(
                b"/Drawing Do",
                Type="XObject",
                Subtype="Form",
                BBox=[left, bottom, right, top],
                Matrix=[across, 0, 0, up, -left * across, -bottom * up],
                Resources={"XObject": {"Drawing": add(self._writer, drawing)}},
            )
            self._figures[figure.pdf] = add(self._writer, form)
        return self._figures[figure.pdf]

    def _copy(self, item: Any) -> Any:
        copy = item.get_object().clone(self._writer)
        # pypdf remembers copies by the address of their reader, which a later reader may reuse.
        self._writer.reset_translation()
        return copy


def _offer(resources: Any, forms: dict[str, IndirectObject]) -> None:
    """Name the forms here, and in the groups that WeasyPrint makes for translucent boxes."""
    for form in resources["/XObject"].values():
        if "/Resources" in form.get_object():
            _offer(form.get_object()["/Resources"], forms)
    update(resources["/XObject"], **forms)


def lend(lender: Any, borrower: Any) -> None:
    """Let pages draw text that was set in another sheaf. Fonts and alphas have one name in all."""
    for kind in ("/Font", "/ExtGState"):
        own = borrower[kind]
        own.update({name: item for name, item in lender[kind].items() if name not in own})
