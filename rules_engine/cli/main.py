import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from rules_engine.bots import BOTS
from rules_engine.cli import odds, schemas, verify
from rules_engine.cli.play import play, report, summary
from rules_engine.cli.script import read_script
from rules_engine.game.draws import new_seed, seed_from
from rules_engine.library.checked import read_dealer
from rules_engine.library.exports import setup_as_json, setup_as_toml
from rules_engine.library.setups import setup_bytes
from rules_engine.proof import checks
from rules_engine.proof.export import read_export_file
from rules_engine.rules.faults import UnplayableError

BAD_INPUT = 2
MAX_FAULTS_SHOWN = 20


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    status: int = args.run(args)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m rules_engine", description="Rulings, deals and odds for games of Mafia."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    playing = commands.add_parser("play", help="play game scripts and print the rulings")
    playing.add_argument("files", nargs="+", type=Path, metavar="FILE", help="TOML or JSON")
    playing.add_argument("--json", action="store_true", help="one line of JSON for each file")
    playing.set_defaults(run=_play)

    dealing = commands.add_parser("deal", help="deal a setup's roles")
    dealing.add_argument("setup", metavar="SETUP", help="a file, or an id such as d6 or city-8")
    dealing.add_argument("--seed", type=int, help="makes the deal repeatable, and so guessable")
    dealing.add_argument("--count", type=_positive, default=1, help="how many deals (default 1)")
    dealing.add_argument("--json", action="store_true", help="one line of JSON for each deal")
    dealing.set_defaults(run=_deal)

    rating = commands.add_parser("odds", help="work out who wins a setup, and how soon")
    rating.add_argument("setup", metavar="SETUP", help="a file, or an id such as d6 or city-8")
    rating.add_argument(
        "--games",
        type=_positive,
        metavar="N",
        help=f"play N games, even where exact odds exist (default {odds.USUAL_GAMES})",
    )
    rating.add_argument("--bots", choices=BOTS, default="random", help="who plays (default random)")
    rating.add_argument("--seed", type=int, default=0, help="another number plays other games")
    rating.add_argument("--json", action="store_true", help="the win rates, as one line of JSON")
    rating.add_argument("--full", action="store_true", help="as --json, with length and LyLo")
    rating.set_defaults(run=_odds)

    exporting = commands.add_parser("export", help="print a setup as a tidy TOML or JSON file")
    exporting.add_argument("setup", metavar="SETUP", help="a file, or an id such as d6 or city-8")
    exporting.add_argument("--json", action="store_true", help="JSON instead of TOML")
    exporting.set_defaults(run=_export)

    describing = commands.add_parser("schema", help="print the JSON Schema of setups or scripts")
    describing.add_argument("kind", choices=schemas.MODELS)
    describing.set_defaults(run=_schema)

    checking = commands.add_parser("verify", help="recompute a finished game's deal and draws")
    checking.add_argument("file", type=Path, metavar="EXPORT", help="the game's JSON export")
    checking.add_argument(
        "--commitment", default="", metavar="HASH", help="the hash that you noted during sign-ups"
    )
    checking.set_defaults(run=_verify)
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _play(args: argparse.Namespace) -> int:
    status = 0
    for path in args.files:
        try:
            played = play(read_script(path))
        except UnplayableError as error:
            status = _complain(path, error)
            continue
        if args.json:
            print(json.dumps(summary(played)))
        else:
            heading = [f"== {path} =="] if len(args.files) > 1 else []
            print(*heading, *report(played), sep="\n")
    return status


def _deal(args: argparse.Namespace) -> int:
    try:
        dealer = read_dealer(setup_bytes(args.setup))
    except UnplayableError as error:
        return _complain(args.setup, error)
    for warning in () if args.json else dealer.warnings:
        print(f"{args.setup}: warning: {_printable(warning)}", file=sys.stderr)
    for number in range(args.count):
        seed = new_seed() if args.seed is None else seed_from(args.seed, number)
        line_up, _, unseen = dealer.deal(seed)
        if args.json:
            print(json.dumps(line_up))
            continue
        print(f"{dealer.setup.name}, deal {number + 1}")
        for seat, role in enumerate(line_up, 1):
            print(f"{seat:4}. {dealer.rules.roles[role].name}")
        if unseen:
            print(f"Unseen: {dealer.rules.roles[unseen].name}")
    return 0


def _odds(args: argparse.Namespace) -> int:
    try:
        dealer = read_dealer(setup_bytes(args.setup))
    except UnplayableError as error:
        return _complain(args.setup, error)
    found = odds.work_out(dealer, args.bots, args.games, args.seed)
    if args.json or args.full:
        print(json.dumps(odds.summary(found, full=args.full)))
    else:
        print(*odds.report(dealer, found), sep="\n")
    return 0


def _export(args: argparse.Namespace) -> int:
    try:
        setup = read_dealer(setup_bytes(args.setup)).setup
    except UnplayableError as error:
        return _complain(args.setup, error)
    # As bytes, since both formats are UTF-8 whatever the terminal is.
    sys.stdout.buffer.write((setup_as_json if args.json else setup_as_toml)(setup).encode())
    return 0


def _schema(args: argparse.Namespace) -> int:
    print(json.dumps(schemas.schema(args.kind), indent=2))
    return 0


def _verify(args: argparse.Namespace) -> int:
    try:
        found = checks.verify(read_export_file(args.file), args.commitment)
    except UnplayableError as error:
        return _complain(args.file, error)
    print(*map(_printable, verify.report_lines(found)), sep="\n")
    return verify.STATUS[found.outcome]


def _printable(text: str) -> str:
    """A file's line breaks and control codes must not reach the terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def _complain(source: object, error: UnplayableError) -> int:
    for fault in error.faults[:MAX_FAULTS_SHOWN]:
        print(f"{source}: {_printable(fault)}", file=sys.stderr)
    if len(error.faults) > MAX_FAULTS_SHOWN:
        print(f"{source}: and {len(error.faults) - MAX_FAULTS_SHOWN} more", file=sys.stderr)
    return BAD_INPUT
