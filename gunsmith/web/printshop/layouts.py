"""Whole-page layouts, each as PDF and as a page for the browser's Print."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from markupsafe import Markup

from gunsmith.printing import pages
from gunsmith.printing.drawing import Drawing
from gunsmith.printing.errors import NoPangoError
from gunsmith.printing.options import Backs
from gunsmith.printing.sheets_html import pages_css
from gunsmith.rules.problems import InputError
from gunsmith.web.access import Access, viewer
from gunsmith.web.printshop.choices import Choices, asked_options
from gunsmith.web.printshop.service import no_pango, pdf_response, press_for, reports_failure


def _character(access: Access, choices: Choices) -> list[Drawing]:
    selection = choices.selection
    if selection.shooter is None:
        raise InputError.at("shooter", "Choose whose character sheet to print.")
    shooter = get_object_or_404(access.shooters(), pk=selection.shooter)
    cards = [access.card(gun, selection.ruleset) for gun in selection.guns(access)]
    hp_left = {}
    for worn in selection.armor(access):
        if state := access.armor_spec(worn).play:
            hp_left[len(cards)] = state.hp
        cards.append(access.armor_card(worn, selection.ruleset))
    return pages.character_sheet(shooter.spec(), cards, hp_left, choices.options)


def _table(access: Access, choices: Choices) -> list[Drawing]:
    selection = choices.selection
    cards = [access.card(gun, selection.ruleset) for gun in selection.guns(access)]
    cards += [access.armor_card(worn, selection.ruleset) for worn in selection.armor(access)]
    return pages.master_table(access.library.name, cards, choices.options)


def _calibration(access: Access, choices: Choices) -> list[Drawing]:
    return pages.calibration(choices.options)


LAYOUTS: dict[str, Callable[[Access, Choices], list[Drawing]]] = {
    "character": _character,
    "table": _table,
    "calibration": _calibration,
}


@require_safe
@reports_failure
@viewer
def layout_pdf(request: HttpRequest, access: Access, layout: str) -> HttpResponse:
    choices = Choices.of(request.GET, access.library)
    drawings = LAYOUTS[layout](access, choices)
    title = drawings[0].name
    flip = Backs.NONE
    if LAYOUTS[layout] is _calibration:
        flip = choices.options.backs if choices.options.two_sided else Backs.LONG_EDGE
    try:
        pdf, notices = press_for(access.library).pages(drawings, title, flip)
    except NoPangoError as error:
        return no_pango(request, error, f"{access.url(f'{layout}-html')}?{choices.query()}")
    return pdf_response(pdf, title, notices)


@require_safe
@viewer
def layout_html(request: HttpRequest, access: Access, layout: str) -> HttpResponse:
    choices = Choices.of(request.GET, access.library)
    drawings = LAYOUTS[layout](access, choices)
    context = {
        "title": drawings[0].name,
        "content": Markup("".join(drawing.html for drawing in drawings)),
        "options": choices.options,
        "notices": [],
    }
    return render(request, "printshop/pages.html", context)


@require_safe
@cache_control(max_age=3600)
def stylesheet(request: HttpRequest) -> HttpResponse:
    return HttpResponse(pages_css(asked_options(request.GET)), content_type="text/css")
