from django.core import checks

from gunsmith.web.hosting import apps


def test_without_pango_a_check_says_what_to_install(monkeypatch):
    monkeypatch.setattr(apps, "find_library", lambda name: None)
    [warning] = checks.run_checks(tags=["printing"])
    assert "apt install libpango" in warning.hint
