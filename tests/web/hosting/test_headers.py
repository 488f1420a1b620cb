import pytest


def test_pages_run_only_our_own_scripts_and_styles(client, db):
    headers = client.get("/").headers
    assert (
        "default-src 'none'; script-src 'self'; style-src 'self';"
        in headers["Content-Security-Policy"]
    )
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"
    assert "X-Robots-Tag" not in headers


@pytest.mark.parametrize("tail", ["", "cards.json", "guns.csv", "no-such-page", "share"])
def test_an_address_in_a_library_is_neither_indexed_nor_kept_by_a_proxy(client, make_library, tail):
    headers = client.get(make_library().url() + tail).headers
    assert "noindex" in headers["X-Robots-Tag"]
    assert "private" in headers["Cache-Control"]


@pytest.mark.parametrize("path", ["/g/anything/", "/p/anything/"])
def test_nor_is_a_guns_link_or_a_play_link(client, db, path):
    assert "noindex" in client.get(path).headers["X-Robots-Tag"]


def test_text_is_compressed_and_a_workbook_is_not(client, db):
    gzip = {"Accept-Encoding": "gzip"}
    assert client.get("/", headers=gzip).headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in client.get("/import/template.xlsx", headers=gzip).headers


def test_another_host_name_is_refused_with_the_setting_to_change(client):
    response = client.get("/", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "GUNSMITH_PUBLIC_URL" in response.json()["errors"][0]["message"]
