"""The many ways in which hosts spell one role, brought to the words that ids are made of."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from rules_engine.library.files import as_id
from rules_engine.library.modifiers import MODIFIERS, NUMBER
from rules_engine.library.shipped import STAPLES, library, ruleset

# Those that mean the ruleset's own plain role when they stand alone, with its side.
PLAIN = {"goon": "mafia", "townie": "town", "vanilla": "town"}

JACK = "jack_of_all_trades"
THIRD_PARTY = "third_party"
# The words that stand for punctuation: between two names, before a kit, and within one.
AND, WITH, OR = "and", "with", "or"

# Only words with one meaning among hosts. "Sheriff" and "Bomb" have several, and are not here.
_NICKNAMES = {
    "townie": "vt, vanilla townie, villager, vanilla villager, citizen, vanilla citizen, towny,"
    " townsperson, vanilla townsperson, vanilla towny",
    "goon": "vanilla goon, mafioso",
    "mafia_goon": "vanilla mafia goon, mafia member",
    "town": "town aligned, pro town, village",
    "mafia": "mafia aligned, scum",
    "werewolf": "wolf, werewolf aligned",
    THIRD_PARTY: "3rd party, 3p, neutral, self aligned, independent",
    "cop": "sane cop, alignment cop",
    "doctor": "doc, medic",
    "vigilante": "vig, vigi, night vig, night vigilante",
    JACK: "joat, jack of all trade",
    "serial_killer": "sk",
    "roleblocker": "rb, blocker, hooker",
    "jailkeeper": "jk, jailer, jailor, gaoler",
    "bodyguard": "bg",
    "godfather": "gf",
    "messenger": "mailman, postman",
    "encryptor": "encrypter, day encryptor, daytalk encryptor",
    "traitor": "unrecruitable traitor",
    "hider": "non weak hider",
    "strongman": "juggernaut",
    "motion_detector": "motion sensor",
    "innocent_child": "activated innocent child",
    "paranoid_gun_owner": "pgo",
    "masonizer": "mason recruiter",
    "cult_leader": "cult recruiter",
    "cult_recruit": "cultist, cult member",
    "backup_cop": "deputy, deputy cop",
    "backup_doctor": "nurse",
    "miller": "self aware miller, aware miller",
    "miller_shown_as_townie": "unaware miller, hidden miller",
    "miller_flips_as_goon": "death miller",
    "day_vigilante": "dayvig",
    "day_cop": "",
    "bulletproof": "bp, bulletproof vest, unnightkillable, nk immune, night kill immune,"
    " kill immune",
    "investigation_immune": "cop immune, investigative immune, investigation proof",
    "compulsive": "compulsory",
    "odd_night": "odd nights, odd, odd numbered night",
    "even_night": "even nights, even, even numbered night",
    "night_1": "first night, 1st night",
    "1_shot": "single shot, single use",
    "2_shot": "double shot",
    "2_vote": "double vote",
    "3_vote": "triple voter, triple vote",
    "flips_as": "flip as, flipping as, who flips as, that flips as",
}
# In a kit, hosts name the action as often as the role.
KIT_WORDS = {
    "block": "roleblocker",
    "roleblock": "roleblocker",
    "commute": "commuter",
    "follow": "follower",
    "frame": "framer",
    "guard": "bodyguard",
    "heal": "doctor",
    "hide": "hider",
    "inspect": "cop",
    "investigate": "cop",
    "investigation": "cop",
    "jail": "jailkeeper",
    "jailkeep": "jailkeeper",
    "kill": "vigilante",
    "motion_detect": "motion_detector",
    "neighborize": "neighborizer",
    "protect": "doctor",
    "protection": "doctor",
    "redirect": "redirector",
    "rolestop": "rolestopper",
    "shoot": "vigilante",
    "track": "tracker",
    "watch": "watcher",
}
_MOST_WORDS = 4
_DASH = "\u2010-\u2015\u2212-"
_WORD = re.compile(rf"[^\W_]+(?:\.[^\W_]+)?|[^\w\s{_DASH}]")
_OPENING, _CLOSING, _BETWEEN = set("([{"), set(")]}"), {*"/\\|+&;", AND}
_COUNT = rf"{NUMBER}(?!_?shot|_?vote)(?=_|$)"
_PHRASES = (
    (rf"(non_?consecutive)_nights?(?!_{_COUNT})(?=_)", r"\1"),
    # After a side, "2x" cannot be a number of seats.
    (r"^(town|mafia)_(\d+)x_", r"\1_\2_shot_"),
    (r"(?<![^_])(?:unlimited|infinite)(?:_shots?|_uses?)?_", ""),
    (r"cop_[(\[:,]_(sane|insane|naive|paranoid|random)(?:_[)\]])?$", r"\1_cop"),
    (r"neighbour", "neighbor"),
    (r"(neighbor|mason)is(er?)(?=_|$)", r"\1iz\2"),
    (r"(?<![^_])n(\d+)(?=_|$)", r"night_\1"),
    (rf"(?<![^_]){NUMBER}_?(?:shots|uses?)(?=_|$)", r"\1_shot"),
)
_SEVERAL = re.compile(rf"(?<![^_])(night|day)s?_{_COUNT}(?:(?:_(?:[,/&+]|and|or))+_{_COUNT})*")


def in_full(typed: str, keep: Collection[str] = ()) -> str:
    """A role's words, joined as an id. `keep` holds names that are no nickname in this game."""
    # A dash between spaces parts two things, where any other joins them.
    spaced = re.sub(rf"\s[{_DASH}]+\s", " : ", typed)
    words = "_".join(_WORD.findall(as_id(spaced).removesuffix(".")))
    for pattern, usual in _PHRASES:
        words = re.sub(pattern, usual, words)
    words = _SEVERAL.sub(_one_by_one, words)
    lexicon = _lexicon() | {_squashed(name): name for name in keep}
    return "_".join(_unpunctuated(list(_respelt(words.split("_"), lexicon))))


def _one_by_one(found: re.Match[str]) -> str:
    """ "Nights 1 and 3" is "Night 1 Night 3"."""
    return "_".join(f"{found[1]}_{number}" for number in re.findall(NUMBER, found[0]))


def _squashed(words: str) -> str:
    return re.sub("[ _]", "", words)


@cache
def _lexicon() -> dict[str, str]:
    """By their letters alone, so that "Rolecop" and "Jail Keeper" need no entry."""
    switches = (id_ for id_, modifier in MODIFIERS.items() if not modifier.numbered)
    usual = [*ruleset(STAPLES).roles, *library().roles, *switches, *_NICKNAMES]
    others = {name: id_ for id_, names in _NICKNAMES.items() for name in names.split(", ") if name}
    return {_squashed(name): id_ for name, id_ in (others | {id_: id_ for id_ in usual}).items()}


def _respelt(words: list[str], lexicon: Mapping[str, str]) -> Iterator[str]:
    while words:
        sizes = range(min(_MOST_WORDS, len(words)), 0, -1)
        size = next((n for n in sizes if "".join(words[:n]) in lexicon), 1)
        yield lexicon.get("".join(words[:size]), words[0])
        words = words[size:]


def _unpunctuated(words: list[str]) -> Iterator[str]:
    while words:
        word = words.pop(0)
        if word == JACK and words and words[0] in {*_OPENING, ":", WITH}:
            yield from (JACK, WITH, *_kit(words), AND)
        elif word in _BETWEEN | _CLOSING:
            yield AND
        elif word not in {*_OPENING, ",", ":"}:
            yield word


def _kit(words: list[str]) -> Iterator[str]:
    """Takes its words off the list: up to its closing bracket, or all of them."""
    depth, last = 0, ""
    while words:
        word = words.pop(0)
        depth += (word in _OPENING) - (word in _CLOSING)
        if word in _CLOSING and depth <= 0:
            return
        if word in {*_BETWEEN, ",", ":"}:
            yield OR
        elif times := re.fullmatch(r"(\d+)x|x(\d+)", word):
            yield f"{times[1] or times[2]}_shot"
        elif word == "kill" and last in ("ninja", "strongman"):
            continue
        elif word not in {*_OPENING, *_CLOSING, WITH}:
            yield word
        last = word
