"""`python -m tests.fuzz PARSER SECONDS` searches with atheris, and stops at its first finding."""

import random
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["games", "rules_engine", "markdown_it"]):
    from rules_engine import UnplayableError
    from tests.fuzz.mutation import mutated
    from tests.fuzz.seeds import SEEDS
    from tests.fuzz.targets import TARGETS

FOLDER = Path("build/fuzz")


def main(name, seconds, *flags):
    seeds = [seed.encode(errors="replace") for seed in SEEDS[name]()]
    corpus = FOLDER / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)

    def mutate(raw, size, number):
        chance = random.Random(number)
        if name != "post" and chance.random() < 0.7:
            try:
                return mutated(raw, chance.choice(seeds), chance, garble)[:size]
            except (UnplayableError, IndexError, TypeError, RecursionError):
                pass  # It has no content to change.
        return atheris.Mutate(raw, size)

    limits = [f"-max_total_time={seconds}", "-timeout=20", "-max_len=16384", "-len_control=0"]
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={FOLDER}/{name}-", *limits, *flags]
    atheris.Setup(arguments, TARGETS[name], custom_mutator=mutate)
    atheris.Fuzz()


def garble(raw):
    return atheris.Mutate(raw, len(raw) + 16)


main(*sys.argv[1:])
