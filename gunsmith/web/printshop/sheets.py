"""Cards as PDF, as a page for the browser's Print, and as PNG."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from gunsmith.armory.models import Gun
from gunsmith.armory.shelf import Shelf
from gunsmith.printing.errors import NoPangoError
from gunsmith.printing.sheets_html import sheets_css, sheets_html
from gunsmith.web.access import Access, gun_link, viewer
from gunsmith.web.printshop.choices import Choices, asked_options
from gunsmith.web.printshop.selection import gun_entry
from gunsmith.web.printshop.service import (
    file_response,
    no_pango,
    pdf_response,
    press_for,
    reports_failure,
)
from gunsmith.web.query import asked_ruleset


@require_safe
@reports_failure
@viewer
def cards_pdf(request: HttpRequest, access: Access) -> HttpResponse:
    library = access.library
    choices = Choices.of(request.GET, library)
    entries = choices.entries(request, access)
    try:
        pdf, notices = press_for(library).cards(entries, choices.options, library.name)
    except NoPangoError as error:
        return no_pango(request, error, f"{access.url('cards-html')}?{choices.query()}")
    return pdf_response(pdf, library.name, choices.notices(request) + notices)


@require_safe
@viewer
def cards_html(request: HttpRequest, access: Access) -> HttpResponse:
    choices = Choices.of(request.GET, access.library)
    context = {
        "title": access.library.name,
        "content": sheets_html(choices.entries(request, access), choices.options),
        "options": choices.options,
        "notices": choices.notices(request),
    }
    return render(request, "printshop/sheets.html", context)


@require_safe
@cache_control(max_age=3600)
def stylesheet(request: HttpRequest) -> HttpResponse:
    return HttpResponse(sheets_css(asked_options(request.GET)), content_type="text/css")


@require_safe
@reports_failure
@viewer
def gun_png(request: HttpRequest, access: Access, gun_id: int) -> HttpResponse:
    return _png(request, access, access.gun(gun_id))


@require_safe
@reports_failure
@gun_link
def gun_link_png(request: HttpRequest, shelf: Shelf, gun: Gun) -> HttpResponse:
    return _png(request, shelf, gun)


def _png(request: HttpRequest, shelf: Shelf, gun: Gun) -> HttpResponse:
    entry = gun_entry(shelf, gun, asked_ruleset(request.GET))
    picture = press_for(shelf.library).card_picture(entry, asked_options(request.GET))
    return file_response(picture, "image/png", gun.name)
