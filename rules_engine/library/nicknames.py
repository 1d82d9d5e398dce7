"""The many ways in which hosts spell one role, brought to the words that ids are made of."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from rules_engine.library.files import as_id
from rules_engine.library.modifiers import MODIFIERS, NUMBER, take_modifiers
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
    " townsperson, vanilla townsperson, vanilla towny, townie vanilla, townsfolk, townsman,"
    " vanilla townsfolk, vanilla townsman",
    "goon": "vanilla goon, mafioso, vanilla mafioso",
    "mafia_goon": "vanilla mafia goon, mafia member",
    "town": "town aligned, pro town, village, aligned with town",
    "mafia": "mafia aligned, scum, aligned with mafia",
    "werewolf": "wolf, werewolf aligned",
    THIRD_PARTY: "3rd party, 3p, neutral, self aligned, independent, non town, anti town",
    "cop": "alignment cop",
    "doctor": "doc, medic",
    "vigilante": "vig, vigi, night vig, night vigilante",
    JACK: "joat, jack of all trade",
    "serial_killer": "sk",
    "roleblocker": "rb, blocker, roleblock, hooker, prostitute, escort, consort",
    "jailkeeper": "jk, jailkeep, jailer, jailor, gaoler",
    "bodyguard": "bg",
    "godfather": "gf, godmother",
    "watcher": "lookout",
    "healer": "poison doctor",
    "mason": "confirmed mason",
    "neighbor": "unconfirmed mason",
    "messenger": "mailman, postman",
    "encryptor": "encrypter, day encryptor, daytalk encryptor, daytalk enabler, daychat enabler",
    "traitor": "unrecruitable traitor",
    "hider": "non weak hider",
    "strongman": "juggernaut",
    "motion_detector": "motion sensor",
    "innocent_child": "activated innocent child, mod confirmed innocent child",
    "paranoid_gun_owner": "pgo",
    "masonizer": "mason recruiter",
    "cult_leader": "cult recruiter",
    "cult_recruit": "cultist, cult member",
    "backup_cop": "deputy, deputy cop",
    "backup_doctor": "nurse",
    "miller": "self aware miller, aware miller",
    "miller_shown_as_townie": "unaware miller, hidden miller",
    "miller_flips_as_goon": "death miller",
    "day_vigilante": "dayvig, day killer",
    "day_cop": "",
    "bulletproof": "bp, bulletproof vest, unnightkillable, nk immune, night kill immune,"
    " kill immune",
    "investigation_immune": "cop immune, investigative immune, investigation proof",
    "compulsive": "compulsory",
    "indecisive": "non consecutive target",
    "self_targeting": "self target, self protecting",
    "odd_night": "odd nights, odd, odd numbered night",
    "even_night": "even nights, even, even numbered night",
    "1_shot": "single shot, single use",
    "2_shot": "double shot",
    "2_vote": "double vote",
    "3_vote": "triple voter, triple vote",
    "flips_as": "flip as, flipping as, who flips as, that flips as",
}
# In a kit, hosts name the action as often as the role.
KIT_WORDS = {
    "block": "roleblocker",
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
_COUNT = rf"{NUMBER}(?!_?shot|_?vote(?!less))(?=_|$)"
_ORDINALS = ("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th")
# Before a role, they say that it has no limit or twist.
_USUAL = {"sane", "full", "ungated", "regular", "normal", "ordinary", "standard", "basic", "plain"}
_SANITY = re.compile("(?<![^_])(insane|naive|paranoid|random)_(.+_)cop(?=_|$)")
_RANGE = re.compile(
    rf"(?i)\b(nights?|days?) (\d\d?) ?(?:[{_DASH}]|to|through) ?(\d\d?)\b"
    rf"(?![ {_DASH}]?(?:shot|vote))"
)
_PHRASES = (
    (r"(?<![^_])n(\d+)(?=_|$)", r"night_\1"),
    (r"(?<![^_])d(\d+)(?=_|$)", r"day_\1"),
    (r"(?<![^_])(\d+)x_?(?=shot)", r"\1_"),
    (rf"(non_?consecutive)_nights?(?!_{_COUNT})(?=_)", r"\1"),
    # After a side, "2x" cannot be a number of seats.
    (r"^(town|mafia)_(\d+)x_", r"\1_\2_shot_"),
    (r"(?<![^_])(?:unlimited|infinite)(?:_shots?|_uses?)?_", ""),
    (r"cop_[(\[:,]_(sane|insane|naive|paranoid|random)(?:_[)\]])?$", r"\1_cop"),
    (r"neighbour", "neighbor"),
    (r"^(?:an?|the)_(?=\w)|(?<=_with_)the_", ""),
    (r"(?<![^_])w_/_", "with_"),
    (r"((?:night|day)s?(?:_\d+)?)_only(?=_|$)", r"\1"),
    *(
        (rf"(?<![^_])(?:{nth})_(night|day)(?=_|$)", rf"\1_{n}")
        for n, nth in enumerate(_ORDINALS, 1)
    ),
    (r"(?<![^_])night_2_(?:\+|onwards?)(?=_(?!\d|n\d|night)|$)", "novice"),
    (r"^((?:town_|mafia_)?)enabler_(?:of_(\w+)|\(_(\w+)_\))$", r"\1\2\3_enabler"),
    (r"(neighbor|mason)is(er?)(?=_|$)", r"\1iz\2"),
    (rf"(?<![^_]){NUMBER}_?(?:shots|uses?|times?)(?=_|$)", r"\1_shot"),
)
_OPEN_ENDED = re.compile(rf"(?:night|day)_{_COUNT}_\+(?!_night|_day)")
_SEVERAL = re.compile(rf"(?<![^_])(night|day)s?_{_COUNT}(?:(?:_(?:[,/&+]|and|or))+_{_COUNT})*")


def in_full(typed: str, keep: Collection[str] = ()) -> str:
    """A role's words, joined as an id. `keep` holds names that are no nickname in this game."""
    # A dash between spaces parts two things, where any other joins them.
    spaced = re.sub(rf"\s[{_DASH}]+\s", " : ", _RANGE.sub(_each_of_a_range, typed))
    spaced = re.sub(r"(?i)\b(?:[a-z]\.){2,}", lambda found: found[0].replace(".", ""), spaced)
    words = "_".join(_WORD.findall(as_id(spaced).removesuffix(".")))
    for pattern, usual in _PHRASES:
        words = re.sub(pattern, usual, words)
    words = _SEVERAL.sub(_one_by_one, words)
    if _OPEN_ENDED.search(words):
        # Any other "+" joins two things, and this one would be dropped as such.
        return words
    lexicon = _lexicon() | {_squashed(name): name for name in keep}
    words = "_".join(_unpunctuated(list(_respelt(words.split("_"), lexicon))))
    return _SANITY.sub(_beside_its_cop, words)


def _each_of_a_range(found: re.Match[str]) -> str:
    numbers = range(int(found[2]), int(found[3]) + 1)
    return " ".join(f"{found[1]} {number}" for number in numbers) or found[0]


def _beside_its_cop(found: re.Match[str]) -> str:
    """An "Insane Macho Cop" is a "Macho Insane Cop"."""
    return found[0] if take_modifiers(found[2])[1] else f"{found[2]}{found[1]}_cop"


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
        run = "".join(words[:size])
        if run in lexicon or not (words[1:] and words[1].isalnum() and run in _USUAL):
            yield lexicon.get(run, words[0])
        words = words[size:]


def _unpunctuated(words: list[str]) -> Iterator[str]:
    while words:
        word = words.pop(0)
        if word == JACK and words and words[0] in {*_OPENING, ":", WITH}:
            yield from (JACK, WITH, *_kit(words), AND)
        elif word in {*_BETWEEN, *_CLOSING, WITH}:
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
