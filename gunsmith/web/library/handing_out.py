"""Who holds each gun and wears each piece of armor, all on one form."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from gunsmith.armory.bulk import give_guns
from gunsmith.armory.changes import editing, save_worn_armor
from gunsmith.armory.models import Gun, WornArmor
from gunsmith.armory.search import find_guns
from gunsmith.armory.shelf import Shelf
from gunsmith.rules.gun import WornArmorSpec
from gunsmith.rules.parts import Armor
from gunsmith.rules.problems import InputError
from gunsmith.web.access import Access, editor
from gunsmith.web.builder.fields import part_choices
from gunsmith.web.forms import form_page
from gunsmith.web.query import asked_id

_SHOOTERS_A_PAGE = 8
_ROWS_A_PAGE = 30
_NEW_ARMOR = "new"


@form_page
@editor
def hand_out(request: HttpRequest, access: Access) -> HttpResponse:
    if request.method != "POST":
        return render(request, "library/hand_out.html", _context(request.GET, access))
    with editing(access.library) as shelf:
        _give_guns(shelf, request.POST)
        _give_armor(shelf, request.POST)
    messages.success(request, "Saved who has what.")
    return redirect(access.url("party"))


def _context(query: QueryDict, access: Access) -> dict[str, Any]:
    workshop = access.workshop
    names = _shooter_names(access)
    guns = find_guns(access, words=query.get("q", ""))
    return {
        "access": access,
        "names": names,
        "shooters": Paginator(list(names), _SHOOTERS_A_PAGE).get_page(query.get("shooter-page")),
        "guns": Paginator(guns, _ROWS_A_PAGE).get_page(query.get("page")),
        "armor": Paginator(access.worn_armor(), _ROWS_A_PAGE).get_page(query.get("armor-page")),
        "armor_choices": [("", "Nothing new"), *part_choices(Armor, workshop, workshop.ruleset())],
    }


def _shooter_names(shelf: Shelf) -> dict[int, str]:
    return dict(shelf.shooters().values_list("id", "name"))


def _changed(form: QueryDict, kind: str) -> dict[int, str]:
    """By row id, the answers that the user changed. The rest may be stale, and are left alone."""
    return {
        asked_id(field, field.removeprefix(f"{kind}-")): answers[-1]
        for field, answers in form.lists()
        if field.startswith(f"{kind}-") and answers[-1] != form.get(f"was-{field}", "")
    }


def _named(names: dict[int, str], shooter_id: int) -> str:
    if shooter_id not in names:
        raise InputError.at("", "One of those shooters is no longer in the library.")
    return names[shooter_id]


def _by_taker(shelf: Shelf, form: QueryDict, kind: str) -> dict[str | None, list[int]]:
    names, rows = _shooter_names(shelf), defaultdict(list)
    for row_id, answer in _changed(form, kind).items():
        rows[_named(names, asked_id(kind, answer)) if answer else None].append(row_id)
    return rows


def _give_guns(shelf: Shelf, form: QueryDict) -> None:
    for taker, ids in _by_taker(shelf, form, Gun.kind).items():
        give_guns(shelf.library, ids, taker)


def _give_armor(shelf: Shelf, form: QueryDict) -> None:
    for taker, ids in _by_taker(shelf, form, WornArmor.kind).items():
        for worn in shelf.worn_armor().filter(pk__in=ids):
            spec = shelf.armor_spec(worn).model_copy(update={"shooter": taker})
            save_worn_armor(shelf.library, spec, worn)
    names = _shooter_names(shelf)
    for shooter_id, armor in _changed(form, _NEW_ARMOR).items():
        fields = {"name": armor, "armor": armor, "shooter": _named(names, shooter_id)}
        save_worn_armor(shelf.library, WornArmorSpec.parse(fields))
