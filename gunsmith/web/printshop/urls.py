from django.http import HttpResponse
from django.urls import path

from gunsmith.web.routes import in_gun_link, in_library


def unbuilt(*args: object, **kwargs: object) -> HttpResponse:
    return HttpResponse(status=204)


urlpatterns = [
    in_library("print/", unbuilt, "print"),
    in_library("cards.pdf", unbuilt, "cards-pdf"),
    in_library("guns/<id:gun_id>/card.png", unbuilt, "gun-png"),
    in_gun_link("card.png", unbuilt, "gun-link-png"),
    path("build/card.pdf", unbuilt, name="build-pdf"),
    path("build/fit/", unbuilt, name="build-fit"),
]
