"""Installs the committed project as users do. Slow, and needs a package index."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.guns import random_library
from benchmarks.harness import environment, running_server

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(scope="module", params=["wheel", "git"])
def gunsmith(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    source = f"git+{CHECKOUT.as_uri()}"
    if request.param == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder, CHECKOUT], check=True)
        (source,) = folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", source], check=True)
    return str(folder / "venv/bin/gunsmith")


@pytest.fixture(autouse=True)
def _outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_cards_makes_text_and_pdf(gunsmith, tmp_path):
    library = random_library(2)
    Path("guns.json").write_text(json.dumps(library))

    def cards(kind):
        command = [gunsmith, "cards", "guns.json", "--format", kind]
        return subprocess.check_output(command, env=environment(tmp_path / "data"))

    assert library["guns"][0]["name"] in cards("text").decode()
    assert cards("pdf").startswith(b"%PDF")
    assert not (tmp_path / "data").exists()


def test_serve_gives_the_builder_its_files_and_a_pdf(gunsmith):
    with running_server(command=[gunsmith]) as server:
        files = re.findall(r'"(/static/[^"]+)"', server.get("/").decode())
        assert files
        assert all(map(server.get, files))
        assert server.get(server.random_library(2).view_url + "cards.pdf").startswith(b"%PDF")
