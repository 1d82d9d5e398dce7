"""No example goes untested unnoticed, and whatever a page points to is there."""

import re

import pytest

from tests.docs.manual import (
    ENGINE,
    EXAMPLES,
    FILES,
    PAGES,
    PATHS,
    ROOT,
    code_in,
    commands,
    prose,
)

# Examples of these kinds are found and run by the tests beside this file.
LANGUAGES = {"console", "pycon"}
PROGRAMS = [ENGINE, ("curl",), ("mafiasite",), ("make",)]
# Each of these has a test of its own, which fails if its page gains a second.
ONE_OF_A_KIND = {("architecture.md", "text"), ("scripts.md", "text"), ("odds.md", "text")}
ADDITIONS = {"roles.toml", "sniff.py"}

# These cannot run here: they need a proxy, Docker or the operator's own shell.
EXEMPT = {("self-hosting.md", "nginx"), ("self-hosting.md", "")}
EXEMPT_PROGRAMS = [("docker", "compose"), ("echo",), ("export",), ("git",), ("install",)]


def is_run(example):
    if example.language == "sh":
        known = PROGRAMS + EXEMPT_PROGRAMS
        return all(any(w[: len(start)] == start for start in known) for w in commands(example.text))
    if name := example.file_name:
        sessions = "".join(other.text for other in EXAMPLES if other.language in LANGUAGES)
        return FILES[name] == example and (name in ADDITIONS or name in sessions)
    return example.language in LANGUAGES or (example.page, example.language) in ONE_OF_A_KIND


def test_every_example_is_run_or_exempt():
    fences = sum(len(re.findall(r"^ *(?:```|~~~)", text, re.MULTILINE)) for text in PAGES.values())
    assert fences == 2 * len(EXAMPLES)
    assert {(example.page, example.language) for example in EXAMPLES} >= EXEMPT
    assert [str(e) for e in EXAMPLES if not (is_run(e) or (e.page, e.language) in EXEMPT)] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]+`", "", prose(page)))
    return [link for link in found if not link.startswith(("http:", "https:", "mailto:"))]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    def resolves(link):
        file, _, anchor = link.partition("#")
        target = PATHS[page].parent / file if file else PATHS[page]
        return target.exists() and (not anchor or anchor in anchors(target.name))

    assert [link for link in links(page) if not resolves(link)] == []


@pytest.mark.parametrize("page", PAGES)
def test_the_files_that_a_page_names_exist(page):
    folders = "benchmarks|docs|games|mafiasite|rules_engine|static|templates|tests"
    paths = [s for s in code_in(prose(page)) if re.fullmatch(rf"({folders})/[a-z0-9_./-]+", s)]
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_page_is_linked_from_another():
    linked = {re.sub(r".*/|#.*", "", link) for page in PAGES for link in links(page)}
    assert set(PAGES) - linked <= {"README.md"}
