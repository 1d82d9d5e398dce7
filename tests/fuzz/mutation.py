"""Changes a file's content and keeps its syntax, which changing its bytes seldom does."""

import json

from rules_engine.library.files import read_bytes
from rules_engine.rules.house_rules import HouseRules

ODD = [None, True, False, 0, 1, -1, 2, 12, 100, 2**64, 0.5, 1e308, float("nan"), [], [[]], {}]
ODD += ["", " ", ".", "\0", "\ud800", "²", "9" * 5000, "nobody", "mafia", "always", "night"]


def slots(value):
    """Every list or table within, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mutated(raw, other, chance, garble):
    """`other` is a file to borrow from, and `garble` changes some bytes."""
    table = json.loads(json.dumps(read_bytes(raw), default=str))
    holder, key = chance.choice(list(slots(table)))
    lender, lent = chance.choice(list(slots(read_bytes(other))))
    match chance.randrange(7):
        case 0:
            holder[key] = chance.choice(ODD)
        case 1:
            holder[key] = lender[lent]
        case 2:
            del holder[key]
        case 3 if isinstance(holder, list):
            holder.insert(key, chance.choice([holder[key], lender[lent]]))
        case 3:
            name = chance.choice([lent, chance.choice(ODD)])
            holder[str(name)] = chance.choice([holder[key], lender[lent]])
        case 4:
            rule = chance.choice(list(HouseRules.model_fields))
            table["options"] = {**table.get("options", {}), rule: chance.choice(ODD)}
        case _:
            holder[key] = garble(str(holder[key]).encode(errors="replace")).decode(errors="replace")
    return json.dumps(table, default=str).encode()
