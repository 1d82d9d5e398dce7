"""What the host asks a woken player."""

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.rules.passives import PASSIVES, switch_of

# Where "Whom do you ...?" with the ability's label would not do.
_QUESTIONS = {
    "arrest": "Whom do you check?",
    "avenge": "Whom do you mark for revenge?",
    "check_kills": "Whom do you check for kills?",
    "check_role": "Whose role do you want to know?",
    "check_visit": "Whom do you try to visit?",
    "clean": "After whom do you clean up?",
    "commute": "Do you leave town tonight?",
    "detect_motion": "At whose door do you listen?",
    "divine": "Who do you think is a werewolf?",
    "foretell": "Whom is your prophecy about?",
    GANG_KILL: "Who is your victim?",
    "gladiate": "Which two players do you send to the arena?",
    "ignite": "Do you ignite tonight?",
    "intercept": "In whose way do you stand?",
    "love": "Who is your lover?",
    "redirect": "Whose action do you move? And onto whom?",
    "seek": "Who do you think is the commissar?",
    "swap": "Which two players do you swap?",
    "watch_roles": "Whom do you watch?",
} | {switch_of(trait): f"{title}: do you switch it on?" for trait, title in PASSIVES.items()}


def question(ability: str) -> str:
    return _QUESTIONS.get(ability) or f"Whom do you {ABILITIES[ability].label.lower()}?"
