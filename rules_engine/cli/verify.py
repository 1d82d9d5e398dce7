"""`verify`: the check of a finished game's export, as lines of text."""

from collections.abc import Iterator

from rules_engine.proof.checks import Report

STATUS = {"verified": 0, "failed": 1, "unproved": 3}


def report_lines(report: Report) -> Iterator[str]:
    yield report.export.game.title
    for check in report.checks:
        yield f"{'FAILS' if check.faults else 'ok':7}{check.claim}"
        yield from (f"{'':9}{fault}" for fault in check.faults)
    if proof := report.export.proof:
        yield f"Hash of the server's secret: {proof.commitment}"
        for entrant in sorted(proof.entrants, key=lambda entrant: entrant.seat):
            yield f"{entrant.seat + 1:4}. {entrant.name}: {entrant.luck or '(no luck)'}"
    yield report.unchecked
    yield report.verdict
    if report.outcome == "verified":
        yield "Compare that hash, and your own luck, with what you saw during sign-ups."
