"""The fuzzer's rules, and a few more, over posts that are mostly tables, colours and folds."""

import random
import re
from unittest.mock import patch

import pytest

from games.markup import parse, render
from tests.fuzz.targets import post as keeps_the_fuzzer_s_rules
from tests.markup.test_properties import FORMATTING, VOTES, Page

AROUND = ["[b]", "[/b]", "[s]", "[/s]", "||", "~~", "\n", "\n\n", "\n> ", "\n- ", "[list]", "[*]"]
AROUND += ["[/list]", "[quote]", "[/quote]", "[spoiler]", "[/spoiler]", "[color=red]", "[/color]"]
WORD = " word "


def sources(seed, pieces):
    chance = random.Random(seed)
    return ["".join(chance.choices(pieces, k=chance.randint(1, 25))) for _ in range(200)]


@pytest.mark.parametrize("seed", range(3))
def test_the_fuzzer_s_rules_hold_and_no_quoted_vote_counts(seed):
    for source in sources(seed, [*FORMATTING * 2, *AROUND, *VOTES, *(f"\n{v}\n" for v in VOTES)]):
        keeps_the_fuzzer_s_rules(source.encode())
        assert parse(f"[quote]\n{source.replace('[/quote]', '')}\n[/quote]").commands == ()


@pytest.mark.parametrize("seed", range(3))
def test_every_word_is_shown_in_order_and_the_sanitiser_moves_none(seed):
    for source in sources(seed, [*FORMATTING, *AROUND, *[WORD] * 15]):
        parts = source.split(WORD)
        numbered = "".join(f"{part} w{nth}w " for nth, part in enumerate(parts))
        with patch.object(render, "clean", str):
            raw = parse(numbered).html
        for page in (Page(raw), Page(parse(numbered).html)):
            assert re.findall(r"w(\d+)w", page.text) == [*map(str, range(len(parts)))], numbered
            assert page.open == []
