"""What would be a ballot on another forum, or nearly is one here. Its writer is asked.

These go by shape alone. Most are mere talk unless a name follows, which the caller decides.
"""

import re
from collections.abc import Iterator

from . import notes
from .forms import Form
from .line import OPEN, Line
from .values import Doubt

# How far around a keyword its context and its target are looked for.
_REACH = 80
# Of a line, only the last few keywords can matter.
_MAX_KEYWORDS = 5

_KEYWORD = re.compile(
    r"(?<![^\W_])(?:"
    r"(?P<unvote>un-? ?(?:vot(?:e|ing)|lynch|elim(?:inate)?)|desvot(?:o|ar)"
    r"|(?:retract|remov|withdraw|cancel|rescind)(?:e|l?ing)?(?: my)? ?vote|taking my vote off|uv"
    r"|retract|(?<=[/!#])(?:unv|unvoet|unvtoe|unovte|devote|clearvote|rescind))"
    r"|(?P<nobody>no[ _-]?(?:lynch|elim(?:ination)?|exe(?:cution)?)|abstain|sleep|vtnl"
    r"|(?<=[/!#])(?:nl|skip|pass|no-?vote))"
    r"|(?P<vote>(?:re-?|change|switch)?vot(?:e|ing)(?: goes| contre)?|my vote (?:goes|is(?= for))"
    r"|vot[oa]r?|stimme|wähle|stem|röst|ääni|投票|głos(?:uję)?|голос(?:ую)?(?: против| за)?"
    r"|vtl|vtoe|voet|ovte|votte|vot|v)"
    r"|(?P<out>lynch(?:ing)?|elim(?:inat(?:e|ing))?|execute|hang|yeet|hammer(?:ing)?"
    r"|exile|banish|evict|condemn|launch|lim|kill(?=:))"
    r")(?![^\W_]|['’])|(?<=[/#])vote(?![sdr]\b)",
    re.IGNORECASE,
)
_SIGN = re.compile(r"(?:\A|[\s(\]>~]|\w[.,!?])(?:[/#] ?|##+ ?|\b[a-z]!|[!\\.$+])\Z")
_COLON = re.compile(r"\s*+(?:[:：=→]|[-=]+>)")  # noqa: RUF001
_FILLER = (
    r"(?:ok(?:ay)?|fine|well|right|alright|so|then|and|now|anyways?|screw it|whatever|sorry"
    r"|yeah|lol|ugh|meh|hm+|actually|ebwop|edit|mod)"
)
_SPEAKER = (
    r"(?:je|i(?:['’]?m| am)?(?: hereby| now)?|i (?:cast|change|switch|move) my"
    r"|(?:i['’]?m |i am )?(?:cast|chang|switch|mov|putt|plac)ing my|i['’]d like to"
    r"|(?:change|switch|move|final|new|official|random|pressure|serious|policy))"
)
_LEAD = rf"(?:{_FILLER}[\s,:]++){{0,3}}(?:{_SPEAKER}\s++)?\Z"
_OPENS_A_LINE = re.compile(rf"\A[^\w\"“'‘\x02]*+{_LEAD}", re.IGNORECASE)
_OPENS_A_SENTENCE = re.compile(
    rf"(?:[.!?…;]\s++|\bunvote\W++(?:\w++[\s,]++)?(?<!not )(?<!to )){_LEAD}", re.IGNORECASE
)
_SOMEONE_ELSES = re.compile(
    r"(?:\b(?:his|her|their|your|our|the|a|last|first|final|not|to|never|[cw]ould|might)"
    r"|['’][st]|\d|[\"“])\s*+\Z",
    re.IGNORECASE,
)
_BEFORE_TARGET = re.compile(r"[\s:;：=→>|\]}_–—-]*+")  # noqa: RUF001
_AFTER_TARGET = re.compile(r"[.,;!…]++(?:\s|\Z)|\s[-–—]\s|\([^()]*\)?\W*\Z|[\[<{]/")
_AFTERTHOUGHT = re.compile(
    r"(?:(?:\s+|\A)(?:(?:for )?now|today|again|please|then|too|instead|already))+\s*\Z",
    re.IGNORECASE,
)
_BROKEN = re.compile(r"(?P<un>un)?vote\b[\]=:\s]*|\[v\]", re.IGNORECASE)
_MARKUP = re.compile(r"\[/?\w*(?:=[^\[\]]*)?\]?|</?\w+>|\]|\*\*|~~?|\|\||!<|-->")


def find(line: Line, forms: list[Form]) -> Iterator[Doubt]:
    """Those after the line's last form. An unvote's own words may go on to another vote."""
    start = 0
    if forms:
        start = forms[-1].end if forms[-1].kind != "unvote" else forms[-1].start + 1
    for keyword in [*_KEYWORD.finditer(line.mask, start)][-_MAX_KEYWORDS:]:
        if forms and keyword["unvote"] and keyword.start() < forms[-1].end:
            continue
        if line.hidden[keyword.start()] == " " and (doubt := _read(line, keyword)):
            yield doubt


def in_broken_markup(text: str) -> Doubt:
    """The vote that was being attempted, as far as it can be made out."""
    *_, keyword = None, *_BROKEN.finditer(text.replace("[/vote", "[/"))
    if keyword and keyword["un"]:
        return Doubt("unvote", why=notes.WHY_BROKEN)
    after = keyword.string[keyword.end() :][:_REACH].partition("\n")[0] if keyword else ""
    return Doubt("vote", without_markup(after), notes.WHY_BROKEN)


def without_markup(name: str) -> str:
    return _MARKUP.sub("", name).strip()


def _read(line: Line, keyword: re.Match[str]) -> Doubt | None:
    start, end = keyword.span()
    before = line.mask[max(0, start - _REACH, line.hidden.rfind("x", 0, start) + 1) : start]
    sign = _SIGN.search(before)
    target, is_all = _target(line, keyword)
    if _stands_alone(line, keyword):
        return Doubt("vote", why=notes.WHY_EMPTY)
    if not sign and not _has_the_shape(line, keyword, before, is_all):
        return None
    # No talk begins with /lynch, holds ##vote, or has a word or two after a bold "Lynch:".
    is_sure = bool(sign and sign[0][-1] in "/#!" and not before[: sign.start()].strip())
    is_sure |= before.endswith("##") or (
        bool(line.span_at(start, "b") and _COLON.match(line.mask, end))
        and len(target.split()) in (1, 2)
    )
    if target.endswith("?") and not is_sure:
        return None
    if keyword["nobody"]:
        return None if target else Doubt("vote", "nobody", notes.WHY_LOOKALIKE)
    if keyword["unvote"]:
        return Doubt("unvote", target, notes.WHY_LOOKALIKE, bool(target) and not sign)
    is_sure = is_sure and not line.mask.startswith("/", end)
    return Doubt("vote", target, notes.WHY_LOOKALIKE, not is_sure) if target or is_sure else None


def _stands_alone(line: Line, keyword: re.Match[str]) -> bool:
    """Like a heading, with the name perhaps on the next line."""
    stands_out = keyword[0] == "VOTE" or (keyword[0] == "Vote" and line.span_at(line.first, "b"))
    return bool(stands_out) and keyword.span() == (line.first, line.last)


def _has_the_shape(line: Line, keyword: re.Match[str], before: str, is_all: bool) -> bool:
    """Of a keyword with no sign before it. `is_all` if nothing follows its target."""
    start, end = keyword.span()
    has_colon = bool(_COLON.match(line.mask, end))
    opens_line = start <= _REACH and bool(_OPENS_A_LINE.match(before))
    opens_sentence = opens_line or bool(_OPENS_A_SENTENCE.search(before))
    in_bold = _opens_bold(line, start, before)
    if keyword["nobody"]:
        return (in_bold or keyword[0].lower() != "sleep") and opens_line and is_all
    if keyword["out"]:
        return in_bold or (opens_sentence and has_colon) or (opens_line and is_all)
    if keyword[0].lower() == "v":
        return has_colon and (opens_line or in_bold)
    if has_colon and keyword[0].lower() in ("vote", "unvote"):
        return opens_line or not _SOMEONE_ELSES.search(before)
    return in_bold or opens_sentence


def _opens_bold(line: Line, start: int, before: str) -> bool:
    """Whether it begins bold text, or a clause of it."""
    if not line.span_at(start, "b"):
        return False
    inside = before.rpartition(OPEN)[2].rpartition(",")[2]
    return bool(_OPENS_A_LINE.match(inside)) and not _SOMEONE_ELSES.search(before)


def _target(line: Line, keyword: re.Match[str]) -> tuple[str, bool]:
    """The clause after a keyword, and whether that ends the line."""
    gap = _BEFORE_TARGET.match(line.mask, keyword.end())
    begin = gap.end() if gap else keyword.end()
    ends = [line.ends[span] for span in line.run_at(keyword.start()).spans]
    end = min([begin + _REACH, len(line.mask), *(end for end in ends if end > begin)])
    if (hidden := line.hidden.find("x", begin, end)) >= 0:
        end = hidden
    words = line.text(begin, end)
    if keyword[0].lower().endswith("ing"):
        words = words.replace(",", "")  # "Voting Otter, in my view, is a mistake."
    clause, *rest = _AFTER_TARGET.split(words, maxsplit=1)
    is_all = not any(map(str.isalnum, "".join(rest) + line.mask[end : end + _REACH]))
    return _AFTERTHOUGHT.sub("", clause).strip(" )]}"), is_all
