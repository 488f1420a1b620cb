from django.urls import path

from gunsmith.web.builder import gallery, views

urlpatterns = [
    path("", views.builder, name="builder"),
    path("presets/", gallery.preset_gallery, name="presets"),
    path("build/rulesets/", gallery.every_ruleset, name="every-ruleset"),
]
