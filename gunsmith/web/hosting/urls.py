from django.http import HttpResponse
from django.urls import path


def unbuilt(*args: object, **kwargs: object) -> HttpResponse:
    return HttpResponse(status=204)


urlpatterns = [
    path("health/", unbuilt, name="health"),
]
