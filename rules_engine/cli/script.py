"""Game scripts: who is who, and what they did."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from rules_engine.abilities import ABILITIES
from rules_engine.cli import host_steps
from rules_engine.game.commands import HostCommand, VariantCommand
from rules_engine.game.draws import new_seed, seed_from
from rules_engine.game.rulings import Ruling
from rules_engine.library.files import MAX_FAULTS, as_id, file_bytes, parse, reading
from rules_engine.library.line_numbers import Fault
from rules_engine.library.role_book import RoleBook
from rules_engine.library.rulesets import make_rules
from rules_engine.library.shipped import ruleset
from rules_engine.line_ups import MAX_SEATS, line_up_faults
from rules_engine.rules.additions import Additions
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.roles import SIDE_FLIPS
from rules_engine.text.words import did_you_mean

# A quoted name, in straight or curly quotes, or a bare word. An apostrophe inside is no quote.
_WORD = re.compile(r"""["“]([^"”]++)["”]|['‘](.{1,100}?)['’](?=\s|$)|(\S+)""")
# More than the longest role has. Each unclosed quote searches to the end of its step.
_MOST_WORDS = 110
_SAYING = re.compile(r"\ssaying\s", re.IGNORECASE)

# A capital stands for a player, and B can be "nobody" where a pass or an abstention makes sense.
_FORMS = (
    "A votes B",
    "A unvotes",
    "A targets B",
    "A targets C and D",
    "A uses ABILITY",
    "A uses ABILITY on B",
    "A uses ABILITY on C and D",
    "A kills B",
    "A kills C by D",
    "A bombs C",
    "A reveals",
    "A sits out",
    "A shoots B",
    "A attacks C",
    "A names C",
    "A accuses the card",
    "A accuses C",
    "A is ready",
    "A sleeps",
    "A posts",
    "host modkills C",
    "host excuses C",
    "host revives C",
    "host unvotes C",
    "host cancels C",
    "host abandons",
)
_SLOTS = [form.split() for form in _FORMS]


class ScriptFile(Additions):
    ruleset: str
    start: Literal["day", "night"] | None = None
    seed: int | None = None
    unseen: str | None = None
    steps: tuple[str, ...] = ()
    options: dict[str, Any] = Field(default_factory=dict)
    players: dict[str, str] = Field(max_length=MAX_SEATS)


@dataclass(frozen=True, slots=True)
class Step:
    text: str
    verb: str
    # The actor, then whoever else is named. "nobody" is left out.
    seats: tuple[int, ...]
    by_host: bool = False
    # The role that the host gives.
    role: str = ""
    ability: str = ""
    # What follows "saying", for an order that carries a text.
    said: str = ""
    # In place of all the rest, for a step of `host_steps`.
    ruled: HostCommand | VariantCommand | None = None


@dataclass(frozen=True, slots=True)
class Script:
    rules: Ruleset
    names: list[str]
    line_up: list[str]
    seed: str
    steps: list[Step]
    unseen: str | None = None


def read_script(path: Path) -> Script:
    return script_from(file_bytes(path))


def script_from(raw: bytes) -> Script:
    with reading(raw) as table:
        if faults := list(_misplaced(table)):
            raise UnplayableError(*faults)
        return _script(parse(ScriptFile, table))


def _misplaced(table: dict[str, Any]) -> Iterator[Fault]:
    keys = {as_id(key): value for key, value in table.items()}
    if "players" not in keys and keys.keys() & {"roles", "fill", "rolls"}:
        yield Fault.at((), "this is a setup, which has no players to play it; try deal or odds")
    if isinstance(players := keys.get("players"), dict):
        for name, role in players.items():
            if as_id(name) in ScriptFile.model_fields and not isinstance(role, str):
                yield Fault.at(("players", name), f'"{name}" belongs above [players]')


def _script(file: ScriptFile) -> Script:
    base = ruleset(file.ruleset)
    names = [name.strip() for name in file.players]
    seats = {_name_key(name): seat for seat, name in enumerate(names)}
    faults = [
        f'two players are called "{name}"'
        for seat, name in enumerate(names)
        if seats[_name_key(name)] != seat
    ]
    faults += [
        f'a player cannot be called "{name}"' for name in names if _name_key(name) in ("", "nobody")
    ]
    book = RoleBook(base, own=file)
    line_up, steps = [], []
    for name, role in file.players.items():
        try:
            line_up.append(book.find(role)[0])
        except UnplayableError as error:
            faults.append(Fault.at(("players", name), f"player {name}: {error}"))
    for number, text in enumerate(file.steps, 1):
        try:
            steps.append(_with_role_ids(_read_step(text, seats, names), book))
        except UnplayableError as error:
            faults.append(_step_fault(number, text, error))
            if len(faults) >= MAX_FAULTS:
                break
    if faults:
        raise UnplayableError(*faults)
    options = file.options | ({"opening": file.start} if file.start else {})
    seed = new_seed() if file.seed is None else seed_from(file.seed)
    unseen = book.find(file.unseen)[0] if file.unseen else None
    given = [move.role for move in steps if move.role]
    rules = make_rules(base.id, [*line_up, *given, *([unseen] if unseen else [])], options, file)
    if faults := line_up_faults(rules, line_up, unseen):
        raise UnplayableError(*(Fault.at(("players",), fault) for fault in faults))
    steps = [_with_side_id(number, move, rules) for number, move in enumerate(steps, 1)]
    return Script(rules, names, line_up, seed, steps, unseen)


def _step_fault(number: int, text: str, error: UnplayableError) -> Fault:
    return Fault.at(("steps", number - 1), f"step {number} ({text[:60]}): {error}")


def _with_role_ids(move: Step, book: RoleBook) -> Step:
    if isinstance(move.ruled, Ruling) and move.ruled.kind == "flip":
        ruling = host_steps.with_flip(move.ruled, lambda typed: book.find(typed)[0])
        role = "" if ruling.flip in SIDE_FLIPS else ruling.flip
        return replace(move, ruled=ruling, role=role)
    return replace(move, role=book.find(move.role)[0]) if move.role else move


def _with_side_id(number: int, move: Step, rules: Ruleset) -> Step:
    if not (isinstance(move.ruled, Ruling) and move.ruled.kind == "move"):
        return move
    try:
        return replace(move, ruled=host_steps.with_side(move.ruled, rules))
    except UnplayableError as error:
        raise UnplayableError(_step_fault(number, move.text, error)) from None


def _name_key(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(plain.casefold().split())


def _read_step(text: str, seats: dict[str, int], names: list[str]) -> Step:
    order, *said = _SAYING.split(text, maxsplit=1)
    if said:
        with suppress(UnplayableError):
            move = _read_words(order, seats, names)
            if move.verb in ("targets", "uses"):
                return replace(move, text=text, said=said[0].strip(' "“”'))
    try:
        return _read_words(text, seats, names)
    except UnplayableError:
        # Bold and a full stop are dropped only now, since a name may end in either.
        return _read_words(text.strip().lstrip("*").rstrip("*."), seats, names)


def _read_words(text: str, seats: dict[str, int], names: list[str]) -> Step:
    words = ["".join(found.groups("")) for found in islice(_WORD.finditer(text), _MOST_WORDS)]
    keys = [_name_key(word) for word in words]
    if keys == ["end"]:
        return Step(text, "end", ())
    if keys[:2] == ["host", "makes"] and len(keys) > 3:
        if keys[2] not in seats:
            raise UnplayableError(f'unknown player "{words[2]}"{did_you_mean(words[2], names)}')
        return Step(text, "makes", (seats[keys[2]],), by_host=True, role=" ".join(words[3:]))
    if ruled := _read_host_words(text, keys, seats, names):
        return Step(text, keys[1], (), by_host=True, ruled=ruled)
    for slots in _SLOTS:
        if len(slots) != len(keys) or any(
            slot != key and slot.islower() for slot, key in zip(slots, keys, strict=True)
        ):
            continue
        named: list[int] = []
        ability = _ability(words[2]) if "ABILITY" in slots else ""
        for slot, key, word in zip(slots, keys, words, strict=True):
            if slot == "ABILITY":
                # With no target named, it is used on its holder.
                named += named[:1] if len(slots) == 3 and ABILITIES[ability].on_self else []
            elif slot.isupper() and key in seats:
                named.append(seats[key])
            elif slot.isupper() and (slot, key) != ("B", "nobody"):
                raise UnplayableError(f'unknown player "{word}"{did_you_mean(word, names)}')
        return Step(text, slots[1], tuple(named), by_host=slots[0] == "host", ability=ability)
    raise _not_a_step(words, keys, seats)


def _read_host_words(
    text: str, keys: list[str], seats: dict[str, int], names: list[str]
) -> HostCommand | VariantCommand | None:
    def seat_of(word: str) -> int:
        for name in (word, word.strip("\"“”'‘’")):
            if _name_key(name) in seats:
                return seats[_name_key(name)]
        raise UnplayableError(f'unknown player "{word}"{did_you_mean(word, names)}')

    # A player can be called Host, and then the gang's kill is theirs.
    if keys[:1] != ["host"] or ("host" in seats and keys[1:2] == ["kills"]):
        return None
    return host_steps.read_host_step(text, seat_of, _ability)


def _not_a_step(words: list[str], keys: list[str], seats: dict[str, int]) -> UnplayableError:
    verbs = {"end", *(slot for slots in _SLOTS for slot in slots if slot.islower())}
    if keys[:1] == ["host"] and "host" not in seats:
        forms = [form for form in (*_FORMS, *host_steps.FORMS) if form.startswith("host ")]
        alike = [form for form in forms if form.split()[1:2] == keys[1:2]]
        usual = ", ".join(alike or [*forms, "host makes C ROLE"])
        return UnplayableError(f"not a step; write one of: {usual}")
    if len(keys) == 3 and keys[0] in seats and keys[2] in seats:
        actor, verb, target = words
        hint = did_you_mean(verb, sorted(known for known in verbs if known[:2] == keys[1][:2]))
        hint = hint or f'; write "{actor} targets {target}" for a power, or "votes" for a vote'
        return UnplayableError(f'not a step: unknown word "{verb}"{hint}')
    for word, key in zip(words[:2], keys, strict=False):
        if key not in seats and key not in verbs and (hint := did_you_mean(word, sorted(verbs))):
            return UnplayableError(f'not a step: unknown word "{word}"{hint}')
    return UnplayableError(
        f"not a step; write end or one of: {', '.join(_FORMS)}, host makes C ROLE,"
        " or a ruling such as host kills C."
        " Put a name with spaces in quotes"
    )


def _ability(word: str) -> str:
    if as_id(word) not in ABILITIES:
        raise UnplayableError(f'unknown ability "{word}"{did_you_mean(word, ABILITIES)}')
    return as_id(word)
