"""Pages that are the same for everyone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from gunsmith.printing.card_html import ruleset_css


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "help.html")


@require_safe
@cache_control(max_age=3600)
def ruleset_colours(request: HttpRequest) -> HttpResponse:
    return HttpResponse(ruleset_css(), content_type="text/css")
