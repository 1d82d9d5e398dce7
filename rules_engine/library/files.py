"""TOML and JSON as people really save them, with faults that say where and why."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, FailFast, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from rules_engine.library.line_numbers import TOKEN, Fault, KeyPath, Lines
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import did_you_mean

DATA = Path(__file__).parent / "data"
MAX_BYTES = 1_000_000

# More would take long to word, and nobody reads them.
MAX_FAULTS = 100
MAX_KEY_PARTS = 20
# Far more than any table can use.
MAX_KEYS = 5_000

Model = TypeVar("Model", bound=BaseModel)

_WANTED = {
    "tuple_type": "Input should be a list in [ and ]",
    "dict_type": "Input should be a table of names and values",
    "model_type": "Input should be a table of names and values",
}
_KEY_END = re.compile(r"[ \t]*[=.]")
# An escaped backslash and a whole pair are passed over, which leaves the lone halves.
_HALF = re.compile(r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)
# What other alphabets look like in Windows-1252: "Мафия" becomes "Ìàôèÿ", with no plain letter,
# and "Michał" becomes "Micha³".
_NOT_WESTERN = re.compile(
    r"[\0\ufffd]|[À-ÿ]{4}|(?<![A-Za-zÀ-ÿ])[\xa8À-ÿ][\xb8À-ÿ]{1,2}(?![A-Za-zÀ-ÿ])"
    r"|[A-Za-z]{2}[¹³¿]|[¹³£¯][a-z]"
)
_CURLY = ("[“”]", "use straight quotes, not curly ones")
# What the lines at a syntax error may show, in JSON (True) and in TOML (False).
_HINTS = {
    True: (
        _CURLY,
        (r",\s*[]}]", "JSON allows no comma before ] or }"),
        (r"(?m)^\s*(//|/\*|#)", "JSON allows no comments"),
        (r"(?m)^[\s{\[]*'", "JSON needs double quotes"),
    ),
    False: (
        _CURLY,
        (
            r"(?:^|[\n{,]) *\w+ +\w[\w ]{0,60}=.*$",
            'put a name with spaces in quotes, as in "Mr Dan" =',
        ),
        (r"= *(?!true\b|false\b)[^\W\d][\w ]*$", "put text in quotes"),
    ),
}


def read_file(path: Path) -> dict[str, Any]:
    return read_bytes(file_bytes(path))


def file_bytes(path: Path) -> bytes:
    """No more than it takes to tell that the file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnplayableError(f"cannot be read: {error.strerror}") from None


def read_bytes(raw: bytes, limit: int = MAX_BYTES) -> dict[str, Any]:
    """The content decides between TOML and JSON, so a wrong file ending does no harm."""
    text = text_of(raw, limit)
    # JSON has no comments, but a file that opens with one should be told so in JSON's terms.
    is_json = bool(re.match(r"\s*(\{|//|/\*|\[\s*\{)", text))
    if not is_json and _has_endless_key(text):
        raise UnplayableError("the file is nested too deeply")
    try:
        table: dict[str, Any] = (
            json.loads(text.rstrip(), object_pairs_hook=_once) if is_json else tomllib.loads(text)
        )
    except UnplayableError as error:
        raise _with_lines(error, text) from None
    except RecursionError:
        raise UnplayableError("the file is nested too deeply") from None
    except ValueError as error:
        raise UnplayableError(_syntax_fault(error, text, is_json=is_json)) from None
    if not isinstance(table, dict):
        raise UnplayableError("the file is a list; it must be one object, in { and }")
    if is_json:
        _refuse_half_characters(text)
    return table


def _refuse_half_characters(text: str) -> None:
    """JSON can spell them, but no page, terminal or database can hold one."""
    if half := next((found for found in _HALF.finditer(text) if found[1]), None):
        line = text.count("\n", 0, half.start()) + 1
        raise UnplayableError(f"line {line}: {half[1]} is only half of a character; retype it")


def _has_endless_key(text: str) -> bool:
    """The TOML parser's time grows with the square of a dotted key's length."""
    if all(line.count(".") < MAX_KEY_PARTS for line in text.split("\n")):
        return False
    dots = 0
    for token in TOKEN.findall(text):
        dots = 0 if token in ("=", ",", "\n") else dots + (token == ".")  # noqa: S105
        if dots >= MAX_KEY_PARTS:
            return True
    return False


@contextmanager
def reading(raw: bytes) -> Iterator[dict[str, Any]]:
    """The file's content. Faults raised inside the block are given their lines."""
    table = read_bytes(raw)
    try:
        yield table
    except UnplayableError as error:
        raise _with_lines(error, text_of(raw)) from None


def _with_lines(error: UnplayableError, text: str) -> UnplayableError:
    lines = Lines(text, as_id)
    found = ((lines.of(fault), fault) for fault in error.faults)
    return UnplayableError(*(f"line {line}: {fault}" if line else fault for line, fault in found))


def _syntax_fault(error: ValueError, text: str, *, is_json: bool) -> str:
    cause, lines = str(error), text.rstrip().split("\n")
    found = re.search(r"(?:: | \(at )line (\d+),? column (\d+).*$", cause)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    cause = f"{cause[: found.start()]} at column {found[2]}" if found else cause
    near = "\n".join(lines[max(0, number - 2) : number])[-2000:]
    hints = (hint for pattern, hint in _HINTS[is_json] if re.search(pattern, near))
    parts = (
        f"line {number}: not valid {'JSON' if is_json else 'TOML'}: {cause}",
        *islice(hints, 1),
    )
    return "; ".join(parts)


def text_of(raw: bytes, limit: int = MAX_BYTES) -> str:
    if len(raw) > limit:
        raise UnplayableError(f"the file is larger than the limit of {limit // MAX_BYTES} MB")
    text = _as_typed(decode(raw).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a"))
    if not text.strip():
        raise UnplayableError("the file is empty")
    return text


def decode(raw: bytes) -> str:
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")):
        raise UnplayableError(
            "the file is a document (Word, rich text or PDF) or an archive; save it as plain text"
        )
    with suppress(UnicodeDecodeError):
        return raw.decode(json.detect_encoding(raw))
    # A name or two cannot tell older code pages apart, so only the Western one is read.
    # charset-normalizer takes the é of a lone "Zoé" for Cyrillic, and "Аня" for Western letters.
    text = raw.decode("cp1252", errors="replace")
    if odd := _NOT_WESTERN.search(text):
        line = len(text[: odd.end()].splitlines())
        raise UnplayableError(
            f"line {line}: not text in UTF-8, UTF-16 or Windows-1252; save the file as UTF-8"
        )
    return text


def _as_typed(text: str) -> str:
    """Undo what pasting from a forum or a chat adds, keeping every line at its number."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if re.search("T(rue|RUE)|F(alse|ALSE)", text):
        text = TOKEN.sub(partial(_lower_truth, text), text)
    if text.lstrip().startswith("```"):
        return re.sub(r"(?m)^ *```\w* *$", "", text)
    return text


def _lower_truth(text: str, token: re.Match[str]) -> str:
    """Both formats want true and false in lower case. A player may still be called True."""
    is_value = token[0].lower() in ("true", "false") and not _KEY_END.match(text, token.end())
    return token[0].lower() if is_value else token[0]


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would let a second player of the same name silently replace the first."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise UnplayableError(f'"{key}" is given twice')
        table[key] = value
    return table


def as_id(typed: str) -> str:
    """Reads "Mafia Goon" as `mafia_goon`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", typed).strip().casefold())


def with_id_keys(table: dict[str, Any]) -> dict[str, Any]:
    return _once([(as_id(key), value) for key, value in table.items()])


def parse(model: type[Model], table: dict[str, Any], *, under: str = "") -> Model:
    # Programs write null for a part that they leave out. A null house rule stays a fault.
    given = {key: value for key, value in table.items() if under or value is not None}
    # Editors find a file's schema by this key.
    given.pop("$schema", None)
    try:
        return model.model_validate(_in_any_case(model, given))
    except ValidationError as error:
        faults = error.errors(include_url=False)[:MAX_FAULTS]
        # The other faults of a later format may be no faults at all.
        faults = list(filter(_is_later_format, faults)) or faults
        raise UnplayableError(*(_worded(model, fault, under) for fault in faults)) from None


def _in_any_case(kind: Any, value: Any) -> Any:
    """Reads the keys and the fixed choices of a model as ids, however deep they lie."""
    if isinstance(value, dict) and len(value) > MAX_KEYS:
        raise UnplayableError(f"a table can have at most {MAX_KEYS:,} keys, not {len(value):,}")
    for origin, inside, fields in _forms(kind):
        if isinstance(value, dict) and fields:
            pairs = with_id_keys(value).items()
            return {key: _in_any_case(fields.get(key), item) for key, item in pairs}
        if isinstance(value, dict) and origin is dict:
            return {key: _in_any_case(inside[1], item) for key, item in value.items()}
        if isinstance(value, list) and origin is tuple:
            if inside[0] is not str:
                value = [_in_any_case(inside[0], item) for item in value]
            return _up_to_its_faults(inside[0], value) if len(value) > MAX_FAULTS else value
        if isinstance(value, str) and origin is Literal and as_id(value) in inside:
            return as_id(value)
    return value


def _up_to_its_faults(kind: Any, items: list[Any]) -> list[Any]:
    """A faulty list is cut short, since half a million faults take seconds to gather."""
    try:
        _first_fault_finder(kind).validate_python(items)
    except ValidationError as error:
        return items[: int(error.errors()[0]["loc"][0]) + MAX_FAULTS]
    return items


@cache
def _first_fault_finder(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[list[kind], FailFast()])


@cache
def _forms(kind: Any) -> list[tuple[Any, tuple[Any, ...], dict[str, Any]]]:
    return [(get_origin(shape), get_args(shape), _fields(shape)) for shape in _shapes(kind)]


def _shapes(kind: Any) -> list[Any]:
    """Each type that an annotation allows."""
    if get_origin(kind) is Annotated:
        return _shapes(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [shape for member in get_args(kind) for shape in _shapes(member)]
    return [kind]


def _fields(shape: Any) -> dict[str, Any]:
    fields = getattr(shape, "model_fields", {})
    return {field.alias or name: field.annotation for name, field in fields.items()}


def _keys_at(kind: Any, place: KeyPath) -> list[str]:
    """The keys that the table at this place can have."""
    keys: list[str] = []
    for shape in _shapes(kind):
        fields, inside = _fields(shape), get_args(shape)
        if not place:
            keys += fields
        elif place[0] in fields:
            keys += _keys_at(fields[str(place[0])], place[1:])
        elif get_origin(shape) in (dict, tuple):
            keys += _keys_at(inside[get_origin(shape) is dict], place[1:])
    return keys


def _is_later_format(fault: ErrorDetails) -> bool:
    return (fault["loc"], fault["type"]) == (("format",), "less_than_equal")


def _worded(model: type[BaseModel], fault: ErrorDetails, under: str) -> Fault:
    steps = [str(step + 1) if isinstance(step, int) else step for step in fault["loc"]]
    name, given = ".".join(filter(None, [under, *steps])), fault["input"]
    if fault["type"] == "extra_forbidden":
        noun = "option" if under == "options" else "key"
        hint = did_you_mean(steps[-1], _keys_at(model, fault["loc"][:-1]))
        if not under and len(steps) == 1 and steps[0] in HouseRules.model_fields:
            hint = "; a house rule goes under [options]"
        elif under == "options" and steps[0] in ("roles", "fill", "steps", "seed", "ruleset"):
            hint = "; it belongs above [options]"
        text = f'unknown {noun} "{".".join(steps)}"{hint}'
    elif _is_later_format(fault):
        known = fault["ctx"]["le"]
        text = (
            f"the file says it is in format {str(given)[:40]}, and this release of Mafiasite reads"
            f" only format {known}; upgrade Mafiasite, or set format to {known} if you wrote the"
            " file yourself"
        )
    elif fault["type"] == "missing":
        text = f'"{name}" is missing'
    elif fault["type"] == "value_error":
        cause = str(fault["ctx"]["error"])
        text = f"{name}: {cause}" if steps else cause
    elif fault["type"] == "too_long":
        text = f"{name}: at most {fault['ctx']['max_length']} are allowed, not {len(given)}"
    else:
        wanted = _WANTED.get(fault["type"], fault["msg"])
        choices = re.findall("'(.+?)'", wanted) if fault["type"] == "literal_error" else []
        shown = "null" if given is None else repr(str(given)[:40])
        text = f"{name}: {wanted}, not {shown}{did_you_mean(str(given), choices)}"
    return Fault.at((under, *fault["loc"]) if under else fault["loc"], text)
