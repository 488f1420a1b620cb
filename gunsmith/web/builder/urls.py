from django.urls import path

from gunsmith.web.pages import help_page

urlpatterns = [
    path("", help_page, name="builder"),
    *[path(f"{n}/", help_page, name=n) for n in ("presets", "catalogue", "libraries")],
]
