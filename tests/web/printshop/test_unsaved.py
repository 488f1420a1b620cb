from django.urls import reverse

from gunsmith.armory.models import RenderedCard
from tests.pdfs import text_of
from tests.samples import BERETTA


def test_an_unsaved_build_prints_and_nothing_of_it_is_kept(client, db):
    assert "Beretta" in text_of(client.get(reverse("build-pdf", query=BERETTA)).content)
    assert not RenderedCard.objects.exists()


def test_the_builder_is_warned_only_of_a_card_that_will_surprise(client, db):
    def notice(notes):
        return client.get(reverse("build-fit", query=BERETTA | {"notes": notes})).text.strip()

    assert notice("Short.") == ""
    assert "continuation card" in notice("Long. " * 200)
    assert "U+10FFFD" in notice("\U0010fffd")
