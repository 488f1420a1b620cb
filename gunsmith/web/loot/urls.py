from django.http import HttpResponse
from django.urls import path

from gunsmith.web.routes import in_library


def unbuilt(*args: object, **kwargs: object) -> HttpResponse:
    return HttpResponse(status=204)


urlpatterns = [
    path("loot/", unbuilt, name="loot"),
    in_library("loot/", unbuilt, "library-loot"),
]
