"""The README and the pages under docs/, with the examples in them."""

import re
import shlex
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATHS = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
PAGES = {name: path.read_text(encoding="utf-8") for name, path in PATHS.items()}
ENGINE = ("python", "-m", "rules_engine")

_FENCE = re.compile(r"^( *)(```+|~~~+)(.*)\n((?:.*\n)*?)\1\2$", re.MULTILINE)
_AROUND = re.compile(r"^\s*([A-Z_]+=\S+ +)*(docker compose exec (-T )?web |\.venv/bin/)?| [<>] .*")


@dataclass(frozen=True)
class Example:
    page: str
    language: str
    text: str

    @property
    def first_line(self):
        return self.text.partition("\n")[0]

    @property
    def file_name(self):
        """An example that is a file names itself in a comment on its first line."""
        named = re.fullmatch(r"# ([\w-]+\.(?:toml|py))", self.first_line)
        return named and named[1]

    def __str__(self):
        return f"{self.page}: {self.first_line}"


EXAMPLES = [
    Example(page, fence[3].strip(), textwrap.dedent(fence[4]))
    for page, text in PAGES.items()
    for fence in _FENCE.finditer(text)
]
FILES = {example.file_name: example for example in EXAMPLES if example.file_name}


def examples(language, page=None):
    return [e for e in EXAMPLES if e.language == language and page in (None, e.page)]


def prose(page):
    return _FENCE.sub("", PAGES[page])


def table(page, heading):
    """The rows, as lists of cells, of the table whose first column has that heading."""
    (rows,) = re.findall(
        rf"^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", PAGES[page], re.MULTILINE
    )
    return [
        [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", row)[1:-1]]
        for row in rows.splitlines()
    ]


def code_in(text):
    return re.findall(r"`([^`]+)`", text)


def commands(shell):
    """Each command's words, without the variables before it and the redirection after it."""
    for line in shell.replace("\\\n", " ").splitlines():
        for part in re.sub(r"(^|\s)#.*", "", line).split("&&"):
            if words := shlex.split(_AROUND.sub("", part)):
                yield tuple(words)


def shell_commands(*start):
    """The commands of every `sh` example that begin with those words."""
    found = (words for example in examples("sh") for words in commands(example.text))
    return list(dict.fromkeys(words for words in found if words[: len(start)] == start))
