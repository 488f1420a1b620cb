import pytest
from playwright.sync_api import expect

from tests.pdfs import page_sizes, page_texts, placed_cards
from tests.samples import BERETTA, M4

SAGA = " ".join(f"w{number}" for number in range(380))


def test_the_print_page_follows_each_choice_and_remembers_it(page, make_library):
    access = make_library(guns=[M4, BERETTA])
    page.goto(access.url("print"))
    page.get_by_label("Beretta", exact=True).uncheck()
    page.get_by_label("Copies of M4 Carbine").fill("5")
    page.get_by_label("Card size").select_option("tarot")
    expect(page.locator("#status")).to_contain_text("5 cards on 2 sheets", timeout=30_000)
    page.goto(access.url("print"))
    expect(page.get_by_label("Card size")).to_have_value("tarot")
    with page.expect_response("**/cards.pdf?*") as pdf:
        page.get_by_role("button", name="Get the PDF").click()
    assert [len(cards) for cards in placed_cards(page.request.get(pdf.value.url).body())] == [4, 1]


def test_the_browser_prints_the_same_sheets_and_continues_a_long_card(page, make_library):
    guns = [M4 | {"notes": SAGA}, *(BERETTA | {"name": f"Pistol{n}"} for n in range(8))]
    access = make_library(guns=guns)
    options = {"paper": "letter", "backs": "long-edge"}
    page.goto(access.url("cards-html", **options))
    page.wait_for_selector("#sheets[data-ready]")
    ours = placed_cards(page.request.get(access.url("cards-pdf", **options)).body())
    for sheet, cards in zip(page.locator(".sheet").all(), ours, strict=True):
        origin = sheet.bounding_box()
        for shown, card in zip(sheet.locator(".card").all(), cards, strict=True):
            box = shown.bounding_box()
            place = [box["x"] - origin["x"], box["y"] - origin["y"], box["width"], box["height"]]
            expected = [card.left, 792 - card.top, 180, 252]
            assert [pixels * 0.75 for pixels in place] == pytest.approx(expected, abs=0.1)
            assert shown.locator(".card-name").inner_text().split()[0] in card.text
    overflows = "bodies => bodies.some(body => body.scrollHeight > body.clientHeight + 1)"
    assert not page.locator(".card-body").evaluate_all(overflows)
    printed = page.pdf(prefer_css_page_size=True)
    assert page_sizes(printed) == [(612, 792)] * 4
    assert set(SAGA.split()) <= set(page_texts(printed)[0].split())


def test_a_figure_opens_by_keyboard_without_javascript(new_page, db):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    page.locator(".card-figure").first.press("Enter")
    expect(page.locator(".card-sum:popover-open")).to_contain_text("recoil")
    page.keyboard.press("Escape")
    expect(page.locator(".card-sum:popover-open")).to_have_count(0)
