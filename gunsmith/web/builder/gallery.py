"""Presets to start from, and one build under every ruleset."""

from functools import lru_cache

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gunsmith.presets import presets
from gunsmith.rules.card import Card
from gunsmith.rules.registry import rulesets
from gunsmith.rules.vocabulary import Era
from gunsmith.rules.workshop import Workshop
from gunsmith.stock import stock_catalogue
from gunsmith.web.access import remembered
from gunsmith.web.builder.draft import Draft
from gunsmith.web.query import asked_ruleset, matches, with_query
from gunsmith.web.way_on import way_on

_PAGE_SIZE = 24


@lru_cache(maxsize=2048)
def _preset_card(slug: str, ruleset: str | None) -> Card:
    """With no ruleset asked for, the first that covers the gun."""
    workshop = Workshop(stock_catalogue())
    cards = (workshop.card(presets()[slug], key) for key in ([ruleset] if ruleset else rulesets()))
    return next((card for card in cards if card.covered), workshop.card(presets()[slug], ruleset))


@require_safe
def preset_gallery(request: HttpRequest) -> HttpResponse:
    query = request.GET
    ruleset = asked_ruleset(query)
    found = [
        (slug, card)
        for slug, gun in presets().items()
        if query.get("era", "") in ("", gun.era)
        and (card := _preset_card(slug, ruleset)).covered
        and matches(query.get("q", ""), gun.name, gun.frame.label, card.description, *gun.tags)
    ]
    libraries = {str(each.library.pk): each for each in remembered(request)}
    context = {
        "page": Paginator(found, _PAGE_SIZE).get_page(query.get("page")),
        "eras": [(era.value, era.label) for era in Era],
        "destination": libraries.get(query.get("library", "")),
    }
    return render(request, "builder/presets.html", context)


@require_safe
def every_ruleset(request: HttpRequest) -> HttpResponse:
    draft = Draft(request, request.GET)
    card, workshop = draft.possible_card(), draft.form.workshop
    assert card.build
    cards = [workshop.card_of(card.build, key) for key in rulesets()]
    entries = [
        (
            each,
            with_query(request.GET, ruleset=each.ruleset.key),
            way_on(each, workshop, draft.editable),
        )
        for each in cards
    ]
    return render(request, "builder/every_ruleset.html", {"card": card, "entries": entries})
