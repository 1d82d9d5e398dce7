"""The built package, away from the checkout, serves a game with its templates and static files."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.programs import require
from tests.support.site import CHECKOUT, Site

pytestmark = pytest.mark.thorough

# Dependencies and the build backend come from this environment, so nothing is downloaded.
OFFLINE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
PACKAGED = [
    "pyproject.toml",
    "README.md",
    "mafiasite",
    "games",
    "rules_engine",
    "templates",
    "static",
]


def run(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    git = require("git")
    for name in [*PACKAGED, ".gitignore"]:
        (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy)(
            CHECKOUT / name, folder / name
        )
    run(git, "init", cwd=folder)
    run(git, "add", ".", cwd=folder)
    run(
        git,
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-m.",
        cwd=folder,
    )
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, pytest.param(git_url, marks=pytest.mark.before_release)])
def test_an_installed_site_serves_a_game(source, tmp_path_factory):
    target, home = tmp_path_factory.mktemp("installed"), tmp_path_factory.mktemp("home")
    built = source(tmp_path_factory.mktemp("source"))
    run(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", target, built)
    assert (target / "bin" / "mafiasite").exists()

    with Site(home, PYTHONPATH=str(target)).serving() as site:
        assert str(target) in site.manage("shell", "-c", "import games; print(games.__file__)")
        site.manage("demo")
        page = site.get("/games/demo/").read().decode()
        assert "Dawn: Day 2 begins" in page
        assets = re.findall(r'"(/static/[^"]+)"', page)
        assert {asset.rpartition(".")[2] for asset in assets} == {"css", "js", "png", "svg"}
        assert all(site.get(asset).status == 200 for asset in assets)
