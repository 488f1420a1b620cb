"""The builder's page, its live preview and its Save button."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control

from gunsmith.armory.changes import ConflictError
from gunsmith.armory.models import Gun
from gunsmith.armory.shelf import Shelf
from gunsmith.presets import presets
from gunsmith.rules.card import Card
from gunsmith.rules.problems import InputError
from gunsmith.rules.vocabulary import Era
from gunsmith.web.access import public_url
from gunsmith.web.builder import address
from gunsmith.web.builder.draft import Draft
from gunsmith.web.builder.saving import save_draft
from gunsmith.web.difference import differences
from gunsmith.web.forms import CONFLICT, REFUSED, form_page
from gunsmith.web.way_on import way_on


@form_page
@cache_control(private=True, no_cache=True)
def builder(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "builder/page.html", _context(request, Draft(request, request.GET)))
    draft = Draft(request, request.POST)
    if "save" in request.POST:
        return _save(request, draft)
    here = f"{reverse('builder')}?{draft.query}"
    if "HX-Request" not in request.headers:
        return redirect(here)
    context = _context(request, draft) | {"redraw": draft.needs_redrawing}
    response = render(request, "builder/update.html", context)
    # Back undoes a choice, not a keystroke.
    response["HX-Push-Url" if draft.needs_redrawing else "HX-Replace-Url"] = here
    return response


def _save(request: HttpRequest, draft: Draft) -> HttpResponse:
    status, conflict = REFUSED, None
    try:
        if draft.gun:
            return redirect(save_draft(request, draft, draft.gun))
    except InputError as error:
        draft.form.add_problems(error.problems)
    except ConflictError as error:
        status, conflict = CONFLICT, _conflict(draft, error)
    template = "builder/update.html" if "HX-Request" in request.headers else "builder/page.html"
    context = _context(request, draft) | {"redraw": True, "conflict": conflict, "refused": True}
    return render(request, template, context, status=status)


def _conflict(draft: Draft, error: ConflictError) -> list[tuple[str, str, str]]:
    """The difference. Having seen it, the user may save over the other change."""
    assert isinstance(error.current, Gun)
    draft.values["stamp"] = error.current.stamp
    theirs = Shelf(error.current.library, can_edit=True).card(error.current)
    return differences(_comparable(theirs), _comparable(draft.possible_card()))


def _comparable(card: Card) -> dict[str, Any]:
    assert card.build
    return dict(address.values_of(card.build).lists()) | {
        "ruleset": card.ruleset.name,
        "hidden": "",
    }


@cache
def _preset_choices() -> list[Any]:
    by_era = [
        (era.label, [(slug, gun.name) for slug, gun in presets().items() if gun.era is era])
        for era in Era
    ]
    return [("", "Choose a gun…"), *by_era]


def _context(request: HttpRequest, draft: Draft) -> dict[str, Any]:
    card = draft.card
    return {
        "draft": draft,
        "form": draft.form,
        "card": card,
        "preset_choices": _preset_choices(),
        "destinations": [each for each in draft.libraries if each.can_edit],
        "link": public_url(request, f"{reverse('builder')}?{draft.shareable_query}"),
        "previous": request.headers.get("HX-Current-URL", "").partition("?")[2].partition("#")[0],
        "way_on": card and way_on(card, draft.form.workshop, draft.editable),
    }
