"""A role is a side, powers and traits."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules_engine.rules.base import Data
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.wins import Win

Reading = Literal["mafia", "not_mafia"]
ChatHours = Literal["always", "night"]
# How often a trait works.
Times = int | Literal["always"]
# What an action looks like to a follower or a voyeur.
Kind = Literal["killing", "protective", "investigative", "other"]


class Side(Data):
    name: str
    # A gang's members know each other and share a kill. A neutral wins only by its own trait.
    kind: Literal["town", "gang", "neutral"]
    # A neutral whom the town must remove, and who wins by outlasting nearly everyone.
    killer: bool = False
    # The gang without which this one is not dealt.
    rival_of: str | None = None
    # Left unset, the kind of side and the house rules decide.
    win: Win | None = None
    # Whether a gang shares a kill.
    kills: bool = True
    # A gang has lost once it is down to this many members.
    concedes_at: int = 0
    # What a cop learns of a gang's members, if not that they are mafia.
    reads_as: Reading | None = None


class ChatRoom(Data):
    """A chat that roles begin in, whatever their side."""

    name: str
    # Left unset, it is open by day if the mafia's is.
    open: ChatHours | None = None
    # Its members are told each other's side.
    confirmed: bool = False


class Ruled(Data):
    """All that the engine knows of a power whose effect the host decides."""

    name: str
    # Its card and its form. Empty where it looks like one of the library's.
    text: str = ""
    asks: str = ""
    choices: tuple[str, ...] = ()
    kind: Kind = "other"
    visits: bool = True
    # For the host alone.
    notes: str = ""


class Limits(Data):
    """When, and how often, a power or a passive works. One that works by day counts days."""

    shots: Annotated[int, Field(ge=1)] | None = None
    parity: Literal["odd", "even"] | None = None
    nights: tuple[int, ...] = ()
    novice: bool = False
    # Not two nights running.
    rests: bool = False

    def works_on(self, night: int) -> bool:
        if self.parity and (self.parity == "odd") != bool(night % 2):
            return False
        return not (self.novice and night == 1) and (not self.nights or night in self.nights)


class Passive(Limits):
    """The limits on one of `PASSIVES`. A shot is a night on which it came into play."""

    trait: str
    activated: bool = False


class Power(Limits):
    """An ability as one role holds it."""

    ability: str
    ruled: Ruled | None = None
    # A night ability that is used by day instead, once a day and at once.
    by_day: bool = False
    self_target: bool = False
    head_start: bool = False
    indecisive: bool = False
    compulsive: bool = False
    loyalty: Literal["loyal", "disloyal"] | None = None
    weak: bool = False
    # Vengeance in a game of the first release, which never waits for a choice.
    draws_a_voter: bool = False
    roaming: bool = False
    lazy: bool = False
    # What its target's role must be, or it fails.
    needs: Literal["plain", "power"] | None = None
    # It does nothing to a gang's shared kill.
    personal: bool = False
    # Its target is told who came, or with what kind of action.
    loud: bool = False
    announcing: bool = False

    @property
    def is_screened(self) -> bool:
        """Whether a modifier can change what becomes of its order."""
        fails = self.loyalty or self.lazy or self.needs
        heard = self.loud or self.announcing
        return bool(fails or heard or self.weak or self.compulsive or self.personal)


class ItemKind(Data):
    """Something that a seat can hold. It is gone once its power's shots are spent."""

    name: str
    text: str = ""
    power: Power | None = None
    passable: bool = True


class Enabled(Data):
    """What nobody has once its enabler is dead."""

    name: str
    abilities: tuple[str, ...] = ()
    chats: tuple[str, ...] = ()
    # Fields of a role and of a power, each with a value that a holder has.
    traits: dict[str, Any] = Field(default_factory=dict)
    limits: dict[str, Any] = Field(default_factory=dict)


def chat_trait(chat: str) -> str:
    """What a seat's lost traits call its place in this chat."""
    return f"chat:{chat}"


def lifted_limit(trait: str, limit: str) -> str:
    """What a seat's lost traits call a limit that this passive no longer has."""
    return f"limit:{trait}:{limit}"


class RoleVariant(Data):
    """What a role becomes when one house rule has one value."""

    option: str
    value: bool | str
    changes: dict[str, Any]


class Role(Data):
    name: str
    side: str
    powers: tuple[Power, ...] = ()

    # What others can learn. Left unset, a gang's members read as mafia and nobody else does.
    inspects_as: Reading | None = None
    vanilla: bool = False
    # What a role cop learns, if not its id.
    known_as: str = ""
    # The roles whose card its holder is given, and that its death shows.
    shown_as: str | None = None
    flips_as: str | None = None
    # Several roles in one, each of which a backup can stand in for.
    joined: bool = False

    # Rules that the host applies by hand, and story.
    text: str = ""
    flavour: str = ""
    # In place of its side's goal. The host says whether it was met.
    goal: str = ""
    # What it is dealt with.
    items: tuple[str, ...] = ()

    # Traits
    ally: bool = False
    leader: bool = False
    succeeds: str | None = None
    attacked_becomes: str | None = None
    wins_if_eliminated: bool = False
    immune: bool = False
    # Uses only one of its powers in a night.
    one_action: bool = False
    votes_in_rounds: bool = True
    # Hunts the doctor. Only its variant reads this: all others ask `stands_in`.
    addict: bool = False
    # An ally who is told who the gang are.
    knows_gang: bool = False
    chats: tuple[str, ...] = ()
    # Keeps its chats open by day.
    encrypts: bool = False
    # Takes the role of the first power role of its side to die.
    inherits: bool = False
    recruits_as: str | None = None
    # How its inspections go wrong.
    sanity: Literal["insane", "naive", "paranoid", "random"] | None = None
    shoots_visitors: bool = False
    # On dying, by any cause but a modkill.
    last_shot: bool = False
    # Is dealt a lover from among the others who are.
    paired: bool = False
    # Is owed a fact by the host, who may have written it here already.
    informed: bool = False
    fact: str = ""
    enables: Enabled | None = None

    # What modifiers set
    bulletproof: Times = 0
    ninja: Times = 0
    strongman: Times = 0
    macho: bool = False
    ascetic: bool = False
    passives: tuple[Passive, ...] = ()
    backup: bool = False
    # The abilities or traits that wait. Left empty, all its abilities do.
    backs_up: tuple[str, ...] = ()
    flipless: bool = False
    treestump: bool = False
    votes: int = 1
    votes_shown: bool = False
    extra_to_hammer: int = 0

    variants: tuple[RoleVariant, ...] = ()

    # How many a line-up may hold, if it holds any. Empty: the role is never dealt.
    counts: tuple[int, ...] | None = None

    def power(self, ability: str) -> Power | None:
        for power in self.powers:
            if power.ability == ability:
                return power
        return None

    @property
    def stands_in(self) -> bool:
        """A variant brings it in when no mafia was dealt. It kills alone, in the mafia's turn."""
        return self.addict

    @property
    def turns_into(self) -> list[str]:
        """And the roles that it can pass for: a game's rules need them all."""
        others = (self.recruits_as, self.shown_as, self.flips_as)
        return [*self._links().values(), *filter(None, others)]

    def under(self, house: HouseRules) -> "Role":
        """This role as the house rules shape it."""
        if not self.variants:
            return self
        fields = self.model_dump(exclude={"variants"})
        for variant in self.variants:
            if getattr(house, variant.option) == variant.value:
                fields |= variant.changes
        return Role.model_validate(fields)

    def borrowed(self, source: str) -> "Role":
        """This role in another ruleset, where the roles that it names need their source too."""
        if not source:
            return self
        return self.model_copy(update={key: f"{source}.{to}" for key, to in self._links().items()})

    def _links(self) -> dict[str, str]:
        links = {"succeeds": self.succeeds, "attacked_becomes": self.attacked_becomes}
        return {key: role for key, role in links.items() if role}


def behind_card(role: Role, card: Role) -> dict[str, Power | None]:
    """For each ability on a false card, what its order really does, if anything."""
    others = iter(power for power in role.powers if not card.power(power.ability))
    return {p.ability: role.power(p.ability) or next(others, None) for p in card.powers}
