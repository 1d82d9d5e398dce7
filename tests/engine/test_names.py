import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.names import MAX_LENGTH, Match, name_in, resolve_vote

TABLE = ["Otter", "Badger77", "Quiet Palm Marten", "VelvetHeron", "greystormbird", "Zoë", "Mr_Vole"]
UNKNOWN = Match("unknown")


def exactly(name: str) -> Match:
    return Match("player", name, exact=True)


def probably(name: str) -> Match:
    return Match("player", name)


def asks(*names: str) -> Match:
    return Match("ambiguous", candidates=names)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        pytest.param("oTTER", "Otter", id="case"),
        pytest.param(" Velvet  Heron ", "VelvetHeron", id="spacing"),
        pytest.param("Quiet\u00a0Palm\u00a0Marten", "Quiet Palm Marten", id="non-breaking space"),
        pytest.param("Ot\u200bter", "Otter", id="invisible character"),
        pytest.param("Otter!!", "Otter", id="trailing punctuation"),
        pytest.param("\u201cOtter\u201d", "Otter", id="smart quotes"),
        pytest.param("@Otter", "Otter", id="mention"),
        pytest.param("zoe", "Zoë", id="accent dropped"),
        pytest.param("Zoe\u0308", "Zoë", id="combining accent"),
    ],
)
def test_a_whole_name_is_exact(typed: str, name: str) -> None:
    assert resolve_vote(typed, TABLE) == exactly(name)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        pytest.param("Mr. Vole", "Mr_Vole", id="inner punctuation"),
        pytest.param("badger", "Badger77", id="digits dropped"),
        pytest.param("Velv", "VelvetHeron", id="prefix"),
        pytest.param("quiet palm", "Quiet Palm Marten", id="first words"),
        pytest.param("heron", "VelvetHeron", id="later word"),
        pytest.param("QPM", "Quiet Palm Marten", id="initials"),
        pytest.param("storm", "greystormbird", id="inner part"),
        pytest.param("gsb", "greystormbird", id="letters in order"),
        pytest.param("Otetr", "Otter", id="swapped letters"),
        pytest.param("Velvit Herron", "VelvetHeron", id="several slips"),
        pytest.param("Martin", "Quiet Palm Marten", id="misspelt word"),
        pytest.param("Otterpops", "Otter", id="pet name"),
        pytest.param("graystarbrd", "greystormbird", id="half remembered"),
        pytest.param("Otter is lying", "Otter", id="extra words"),
        pytest.param("Otter for backing Badger77", "Otter", id="reason naming another"),
        pytest.param("Otetr, for lurking", "Otter", id="typo and reason"),
        pytest.param("for Otter", "Otter", id="for"),
        pytest.param("to lynch badger", "Badger77", id="lead-in"),
        pytest.param("Unvote, vote: Otter", "Otter", id="after an unvote"),
        pytest.param("that sneaky Otter", "Otter", id="words before"),
        pytest.param("evil Marten for lurking", "Quiet Palm Marten", id="words on both sides"),
        pytest.param("scum_Heron", "VelvetHeron", id="joined words"),
        pytest.param("Otetr is scum", "Otter", id="typo and extra words"),
        pytest.param("the Otterpops", "Otter", id="title and pet name"),
        pytest.param("Velvy H", "VelvetHeron", id="word by word"),
        pytest.param("Ooooootttterrrrr", "Otter", id="drawn out"),
        pytest.param("Baddie", "Badger77", id="diminutive"),
        pytest.param("kuiet", "Quiet Palm Marten", id="by ear"),
        pytest.param("PM", "Quiet Palm Marten", id="later initials"),
        pytest.param("grumpybadge", "Badger77", id="pun"),
        pytest.param("regdab", "Badger77", id="backwards"),
        pytest.param("Vote: Otter", "Otter", id="doubled keyword"),
        pytest.param("vote vh", "VelvetHeron", id="doubled keyword and initials"),
    ],
)
def test_any_other_spelling_is_inexact(typed: str, name: str) -> None:
    assert resolve_vote(typed, TABLE) == probably(name)


@pytest.mark.parametrize(
    "typed",
    ["", " ", "???", "@", "vote:", "O", "Walrus", "BadWolf", "not VelvetHeron", "unvote Otter"],
)
def test_text_that_names_no_target_is_unknown(typed: str) -> None:
    assert resolve_vote(typed, TABLE) == UNKNOWN


@pytest.mark.parametrize("typed", ["me", "the", "the mod", "mafia", "vote count"])
def test_a_common_word_is_not_a_short_form(typed: str) -> None:
    assert resolve_vote(typed, ["Meerkat", "The Modest Elk", "MafiaMoth", "Countess"]) == UNKNOWN


@pytest.mark.parametrize(
    "typed",
    [
        *["anyone but Otter", "whoever attacked Otter", "the guy above Otter", "with Otter"],
        *["Otter's buddy", "Otters buddy", "to save Otter", "sheeping Otter", "notOtter"],
        *["to not lynch Otter", "don't lynch Otter", "instead of Otter"],
    ],
)
def test_a_name_that_only_helps_to_describe_the_target_is_not_it(typed: str) -> None:
    assert resolve_vote(typed, TABLE) == UNKNOWN


@pytest.mark.parametrize("before", ["for", "on", "old", "Mr", "our", "poor", "to lynch"])
def test_a_word_before_a_name_never_turns_it_into_another(before: str) -> None:
    match = resolve_vote(f"{before} Dan", ["Jordan", "Dan"])
    assert match in (probably("Dan"), asks("Jordan", "Dan"))


def test_a_lead_in_that_could_begin_a_name_asks() -> None:
    assert resolve_vote("for Dan", ["Jordan", "Dan"]) == probably("Dan")
    assert resolve_vote("for Dan", ["Ford Anglia", "Dan"]) == asks("Ford Anglia", "Dan")
    assert resolve_vote("for Dan", ["For Dan", "Dan"]) == exactly("For Dan")


@pytest.mark.parametrize("typed", ["for Dan", "poor Dan", "evil Dan"])
def test_words_before_a_dead_name_do_not_move_the_vote_to_the_living(typed: str) -> None:
    match = resolve_vote(typed, ["Jordan"], out_of_play=["Dan"])
    assert (match.name, match.out_of_play) == (None, True)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ziggy", "Ziggy"),
        ("for Big Zig, because of that post!", "Big Zig"),
        ("An", "An"),
        *[(talk, "") for talk in ("him", "the lurker", "Ann or Bob", "Ann's buddy", "", "a b c d")],
    ],
)
def test_a_name_is_told_from_a_description(typed: str, name: str) -> None:
    assert name_in(typed) == name


def test_a_whole_name_beats_the_longer_names_it_begins() -> None:
    assert resolve_vote("Ann", ["Annabel", "Anna", "Ann"]) == exactly("Ann")


def test_a_shared_prefix_asks_in_seat_order() -> None:
    assert resolve_vote("An", ["Anna", "Bob", "Ann", "Annabel"]) == asks("Anna", "Ann", "Annabel")


def test_a_clash_between_initials_and_a_prefix_asks() -> None:
    assert resolve_vote("al", ["Albatross", "Amber Loon"]) == asks("Albatross", "Amber Loon")


def test_a_typo_between_two_names_asks() -> None:
    assert resolve_vote("Mule", ["Mole", "Mulo"]) == asks("Mole", "Mulo")


@pytest.mark.parametrize(
    "typed",
    [
        "Otter or Badger",
        "Otter/Badger77",
        "Otter,Badger",
        "Otter&Badger",
        "evil Otter or Badger",
        "Otter... no, Badger",
    ],
)
def test_two_names_ask(typed: str) -> None:
    assert resolve_vote(typed, TABLE) == asks("Otter", "Badger77")


def test_a_misspelt_second_word_is_not_an_extra_word() -> None:
    living = ["Ann", "Ann Smith"]
    assert resolve_vote("Ann Smyth", living) == probably("Ann Smith")
    assert resolve_vote("Ann Smyth is lying", living) == asks(*living)


def test_names_differing_by_accent_or_punctuation_can_each_be_voted() -> None:
    living = ["Rene", "René", "_Rene_", "Re.ne"]
    for name in living:
        for typed in (name, name.upper(), f"@{name}"):
            assert resolve_vote(typed, living) == exactly(name)
    assert resolve_vote("Rène", living).kind == "ambiguous"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("выдра", "Выдра"),
        ("かわうそ。", "かわうそ"),
        ("soren", "Søren"),
        ("🦦", "🦦"),
        ("?!", "?!"),
    ],
)
def test_names_need_not_be_ascii_letters(typed: str, name: str) -> None:
    assert resolve_vote(typed, ["Выдра", "かわうそ", "Søren", "🦦", "🦡", "?!"]) == exactly(name)


def test_vowel_signs_are_letters_not_accents() -> None:
    assert resolve_vote("मीना!", ["मीना", "मोना"]) == exactly("मीना")


def test_a_smart_apostrophe_is_a_plain_one() -> None:
    assert resolve_vote("O\u2019Hare", ["O'Hare", "OHare"]) == exactly("O'Hare")


def test_lookalike_characters_match() -> None:
    assert resolve_vote("I0I", ["lol", "Otter"]) == probably("lol")


def test_a_name_may_begin_with_the_keyword() -> None:
    assert resolve_vote("vote goat", ["Vote Goat", "Goat"]) == exactly("Vote Goat")


@pytest.mark.parametrize("typed", ["Stoat Kid", "stoat", "Staot Kid"])
def test_an_earlier_holder_stands_for_the_seat(typed: str) -> None:
    assert resolve_vote(typed, TABLE, aliases={"Stoat Kid": "Otter"}) == probably("Otter")


def test_two_names_of_one_seat_do_not_clash() -> None:
    assert resolve_vote("Ott", TABLE, aliases={"Ottilie": "Otter"}) == probably("Otter")


def test_a_living_name_beats_the_same_alias() -> None:
    assert resolve_vote("Otter", TABLE, aliases={"Otter": "Zoë"}) == exactly("Otter")


def test_an_alias_of_a_dead_seat_is_unknown() -> None:
    assert resolve_vote("Otters", TABLE, aliases={"Otters": "Walrus"}) == UNKNOWN


@pytest.mark.parametrize(
    "typed",
    ["no lynch", "No-Elim", "no elimination", "NL", "no one", "nobody.", "abstain", "sleep"],
)
def test_no_elimination_phrases(typed: str) -> None:
    assert resolve_vote(typed, TABLE) == Match("nobody", exact=True)


def test_no_elimination_with_extra_words_is_inexact() -> None:
    assert resolve_vote("no lynch for now", TABLE) == Match("nobody")


def test_a_player_named_like_a_phrase_gets_the_vote() -> None:
    assert resolve_vote("nobody", ["Nobody", "Otter"]) == exactly("Nobody")


@pytest.mark.parametrize(("typed", "name"), [("nobody", "Nobody Home"), ("NL", "Night Lark")])
def test_a_phrase_that_is_also_a_short_form_asks(typed: str, name: str) -> None:
    assert resolve_vote(typed, [name, "Otter"]) == asks(name)


@pytest.mark.parametrize("typed", ["Otter Pop", "otterpop", "OP", "pop", "Otter Pop for lurking"])
def test_the_dead_are_unknown_by_any_form(typed: str) -> None:
    assert resolve_vote(typed, TABLE, out_of_play=["Otter Pop"]) == UNKNOWN


def test_the_dead_are_not_a_typo_for_the_living() -> None:
    assert resolve_vote("Otters", TABLE, out_of_play=["Otters"]) == UNKNOWN


@pytest.mark.parametrize(("typed", "dead"), [("Ott", "Ottilie"), ("badger", "Badgerface")])
def test_a_form_that_fits_the_dead_and_the_living_asks(typed: str, dead: str) -> None:
    assert resolve_vote(typed, TABLE, out_of_play=[dead]).kind == "ambiguous"


def test_punctuation_does_not_move_a_vote_from_the_dead_to_the_living() -> None:
    assert resolve_vote("Rene.", ["_Rene_"], out_of_play=["Rene"]) == asks("_Rene_")


def test_a_living_name_is_exact_beside_a_similar_dead_one() -> None:
    assert resolve_vote("otter", TABLE, out_of_play=["Otters"]) == exactly("Otter")


@pytest.mark.parametrize("typed", ["Otter " * 1_000_000, "x " * (MAX_LENGTH // 2)], ids=len)
def test_long_input_names_nobody(typed: str) -> None:
    assert resolve_vote(typed, TABLE) == UNKNOWN


@given(st.text(), st.lists(st.text(), max_size=5))
def test_only_living_players_are_ever_offered(typed: str, living: list[str]) -> None:
    match = resolve_vote(typed, living)
    assert (match.name in living) == (match.kind == "player")
    assert bool(match.candidates) == (match.kind == "ambiguous")
    assert set(match.candidates) <= set(living)


@given(st.lists(st.text(max_size=30).map(str.strip).filter(bool), max_size=5))
def test_every_player_can_be_voted_by_their_own_name(living: list[str]) -> None:
    for name in living:
        assert resolve_vote(name, living) == exactly(name)
