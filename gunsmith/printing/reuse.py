"""Keeps what WeasyPrint works out for one card, for the next.

Cards have the same few dozen styles and much the same table cells. WeasyPrint shares equal styles
within a document; this shares them between documents too. tests/printing/test_renderer.py checks
that the artwork is the same to the byte.
"""

from typing import Any
from xml.etree.ElementTree import Element

from weasyprint import css
from weasyprint.layout import preferred

MOST_KEPT = 5_000

_set_new_style = css.StyleFor.set_computed_styles
_measure_cell = preferred.table_cell_min_max_content_width
# Keys hold ids. Each value keeps those objects alive, so that no id comes to mean another.
_styles: dict[Any, Any] = {}
_cell_widths: dict[Any, tuple[list[Any], tuple[float, float]]] = {}


def install() -> None:
    css.StyleFor.set_computed_styles = _set_style
    preferred.table_cell_min_max_content_width = _cell_width


def _set_style(
    self: Any, element: Any, parent: Any, root: Any = None, pseudo_type: Any = None, **more: Any
) -> None:
    computed = self.get_computed_styles()
    cascaded = self.get_cascaded_styles().get((element, pseudo_type), {})
    key = (
        id(computed.get((parent, None))),
        pseudo_type,
        *((name, id(value)) for name, (value, _) in cascaded.items()),
    )
    # WeasyPrint changes a page's style as it goes.
    is_page = not isinstance(element, Element)
    if key in _styles and not is_page:
        computed[element, pseudo_type] = _styles[key]
        return
    _set_new_style(self, element, parent, root, pseudo_type, **more)
    if not is_page:
        _keep(_styles, key, computed[element, pseudo_type])


def _cell_width(context: Any, cell: Any, outer: bool = True) -> tuple[float, float]:
    boxes = list(cell.descendants())
    key = (outer, *((id(box.style), getattr(box, "text", None)) for box in boxes))
    if key not in _cell_widths:
        styles = [box.style for box in boxes]
        _keep(_cell_widths, key, (styles, _measure_cell(context, cell, outer)))
    return _cell_widths[key][1]


def _keep(store: dict[Any, Any], key: Any, value: Any) -> None:
    if len(store) >= MOST_KEPT:
        store.clear()
    store[key] = value
