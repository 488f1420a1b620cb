import io
import re
from html import unescape

import pikepdf
import pytest
from playwright.sync_api import expect

from gunsmith.armory.models import Gun, Library
from gunsmith.web.access import as_viewer

pytestmark = pytest.mark.django_db
HTML = {"Accept": "text/html"}


def names(response):
    return [unescape(name) for name in re.findall(r'aria-label="Reroll (.*?)"', response.text)]


def test_an_address_with_no_seed_is_given_one_and_then_repeats(client):
    address = client.get("/loot/?count=3&era=").url
    assert re.fullmatch(r"/loot/\?count=3&seed=\d+", address)
    assert len(names(client.get(address))) == 3
    assert names(client.get(address)) == names(client.get(address))


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("count=101", "the limit is 100"),
        ("count=few", "is not a whole number"),
        ("era=moden", "Did you mean “modern”?"),
        ("ruleset=chess", "Unknown ruleset"),
        ("rerolls=0", "the least is 1"),
        ("seed=%00", "control character"),
    ],
)
def test_a_bad_option_gets_a_message_on_every_loot_address(client, query, message):
    for route, status in (("", 422), ("table/", 400), ("cards.pdf", 400)):
        response = client.get(f"/loot/{route}?seed=1&{query}", headers=HTML)
        assert (response.status_code, message in response.text) == (status, True)


def test_an_order_that_nothing_suits_says_what_to_change(client):
    assert "Nothing to find" in client.get("/loot/?seed=1&kind=bomb&ruleset=fiddly").text
    assert client.get("/loot/table/?seed=1&kind=bomb&ruleset=fiddly").status_code == 400


def test_a_kept_gun_is_hidden_has_its_ammunition_and_is_kept_only_once(client, make_library):
    access = make_library()
    shown = names(client.get(access.url("library-loot", seed=7)))
    for _ in range(2):
        client.post(access.url("library-loot-keep", seed=7), {"find": "2"})

    gun = access.spec(access.guns().get())
    assert (gun.name, gun.hidden, gun.ruleset) == (shown[1], True, None)
    assert gun.play.loaded >= 1
    assert client.get(access.url("library-loot", seed=7)).text.count("✓ Kept") == 1

    client.post(access.url("library-loot-keep", seed=7), {"find": "all"})
    assert sorted(gun.name for gun in access.guns()) == sorted(shown)


def test_loot_is_in_the_librarys_ruleset_and_a_kept_gun_remembers_any_other(client, make_library):
    access = make_library(ruleset="gonnes")
    client.post(access.url("library-loot-keep", seed=1), {"find": "1"})
    client.post(access.url("library-loot-keep", seed=1, ruleset="fiddly"), {"find": "1"})
    cards = access.cards()
    assert [(card.ruleset.key, card.covered) for card in cards] == [
        ("gonnes", True),
        ("fiddly", True),
    ]


def test_a_view_link_rolls_loot_but_neither_keeps_it_nor_learns_what_was_kept(client, make_library):
    access = make_library()
    client.post(access.url("library-loot-keep", seed=7), {"find": "1"})
    view = as_viewer(access.library)

    page = client.get(view.url("library-loot", seed=7)).text
    assert "Kept" not in page
    assert access.secret not in page
    assert client.post(view.url("library-loot-keep", seed=7), {"find": "2"}).status_code == 403
    assert Gun.objects.count() == 1


def test_the_open_page_keeps_only_in_a_library_that_this_browser_can_edit(client, make_library):
    mine, theirs = make_library(), make_library()
    client.get(mine.url("library-loot", seed=1))
    client.get(as_viewer(theirs.library).url("library-loot", seed=1))

    for access, status, held in ((theirs, 400, 0), (mine, 302, 1)):
        response = client.post("/loot/keep/?seed=1", {"find": "1", "library": access.library.pk})
        assert (response.status_code, access.guns().count()) == (status, held)


def test_keeping_nothing_makes_no_library(client):
    assert client.post("/loot/keep/?seed=1", {"find": "99"}).status_code == 400
    assert not Library.objects.exists()


def test_the_table_numbers_the_same_guns_for_a_die(client):
    table = unescape(client.get("/loot/table/?seed=1&count=7&rerolls=2").text)
    assert re.findall(r'scope="row">(.*?)<', table) == list("12345678")
    assert re.findall("<b>(.*?)</b>", table) == names(client.get("/loot/?seed=1&count=7&rerolls=2"))


def test_the_cards_print_on_the_paper_asked_for(client):
    response = client.get("/loot/cards.pdf?seed=1&count=2&kind=handgun&paper=card")
    with pikepdf.open(io.BytesIO(response.getvalue())) as pdf:
        assert [list(page.mediabox) for page in pdf.pages] == [[0, 0, 180, 252]] * 2


def test_a_game_master_rolls_rerolls_and_keeps_a_gun_in_a_new_library(page):
    cards = page.locator(".card h3")
    page.goto("/loot/")
    page.get_by_label("How many").fill("3")
    page.get_by_role("button", name="Roll loot").click()
    expect(cards).to_have_count(3)
    page.get_by_label("Seed", exact=True).fill("crypt")
    page.get_by_role("button", name="Roll loot").click()
    expect(page.get_by_text("Seed crypt")).to_be_visible()
    first, second, third = cards.all_text_contents()

    page.get_by_role("link", name=f"Reroll {second}").click()
    expect(cards.nth(1)).not_to_have_text(second)
    rerolled = cards.nth(1).text_content()
    page.reload()
    expect(cards).to_have_text([first, rerolled, third])

    page.get_by_role("button", name=f"Keep {rerolled}").click()
    expect(page.get_by_role("status").last).to_contain_text("hidden until found")
    assert [(gun.name, gun.hidden) for gun in Gun.objects.all()] == [(rerolled, True)]
    assert Library.objects.get().edit_secret not in page.locator("#loot-link").input_value()
