from django.http import HttpResponse
from django.urls import path

from gunsmith.web.routes import in_library


def unbuilt(*args: object, **kwargs: object) -> HttpResponse:
    return HttpResponse(status=204)


urlpatterns = [
    in_library("files/", unbuilt, "files"),
    in_library("library.json", unbuilt, "library-json"),
    in_library("cards.txt", unbuilt, "cards-txt"),
    path("import/", unbuilt, name="import-new"),
]
