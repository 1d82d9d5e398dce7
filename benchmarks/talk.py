"""Made-up table talk, from a line to a few paragraphs."""

from random import Random

_WORDS = (
    "wagon vote read town mafia claim flip night early late because why think never really wolf"
    " post push tone case yesterday today that this was not and the a of to I you they so but if"
)


def talk(chance: Random) -> str:
    words = _WORDS.split()
    paragraphs = []
    for _ in range(chance.choice([1, 1, 1, 1, 2, 3])):
        said = chance.choices(words, k=chance.randint(4, 70))
        if chance.random() < 0.2:
            said[1] = f"*{said[1]}*"
        paragraphs.append(" ".join(said).capitalize() + ".")
    return "\n\n".join(paragraphs)
