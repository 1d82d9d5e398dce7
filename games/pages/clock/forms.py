"""The host's forms for deadlines, a held dawn, and scenes."""

from datetime import UTC, date, datetime, time
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from games.core.dawn import EVERY_NIGHT
from games.core.fixed_times import FixedTime, asleep_at
from games.models import Schedule
from games.pages.frame.lengths import LengthField
from rules_engine.game.state import Phase
from rules_engine.lengths import has_nights, phases_after
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import duration

LATER_PHASES = 20
LONGEST_HOLD_HOURS = 48
MAX_SCENE = 5_000
_HALF_HOURS = [time(hour, minute) for hour in range(24) for minute in (0, 30)]


def time_field(
    label: str, initial: time | None, day: date, zone: ZoneInfo, zones: list[ZoneInfo], blank: str
) -> forms.TypedChoiceField:
    """Each time says for how many of the players it would be night on that day."""
    choices = [("", blank)] if blank else []
    for at in sorted({*_HALF_HOURS, initial or time()}):
        asleep = asleep_at(FixedTime(at, zone).on(day), zones)
        note = f" · {asleep} of {len(zones)} asleep" if asleep else ""
        choices.append((f"{at:%H:%M}", f"{at:%H:%M}{note}"))
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=time.fromisoformat,
        empty_value=None,
        required=not blank,
        initial=f"{initial:%H:%M}" if initial else "",
    )


class TimesForm(forms.Form):
    done = "The times are saved."

    def __init__(
        self,
        data: Any,
        house: HouseRules,
        schedule: Schedule | None,
        zone: ZoneInfo,
        zones: list[ZoneInfo],
    ) -> None:
        super().__init__(data)
        self.zone = zone
        today = timezone.now().astimezone(zone).date()
        kinds = {"day": "Rounds"} if house.rounds else {"day": "Days", "night": "Nights"}
        if not has_nights(house):
            del kinds["night"]
        for kind, plural in kinds.items():
            at = None
            if fixed := FixedTime.of(schedule, kind):
                # Another host may have chosen it, by another clock.
                at = fixed.at if fixed.zone == zone else fixed.on(today).astimezone(zone).time()
            self.fields[kind] = time_field(
                f"{plural} end at", at, today, zone, zones, "Any time: go by length"
            )

    def schedule(self) -> Schedule:
        """Unsaved."""
        day, night = self.cleaned_data["day"], self.cleaned_data.get("night")
        return Schedule(day_ends_at=day, night_ends_at=night, time_zone=self.zone.key)


class MoveForm(forms.Form):
    done = "The deadline has moved, and the thread has been told."

    date = forms.DateField(
        label="On",
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages={"invalid": "Write a date such as 2031-05-24."},
    )

    def __init__(self, data: Any, due_at: datetime, zone: ZoneInfo, zones: list[ZoneInfo]) -> None:
        local = due_at.astimezone(zone)
        super().__init__(data, initial={"date": local.date()})
        self.zone = zone
        day = local.date()
        if self.is_bound and (typed := _near_date(self.data.get("date", ""))):
            day = typed
        at = time(local.hour, local.minute)
        self.fields["time"] = time_field("At", at, day, zone, zones, "")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        day, at = data.get("date"), data.get("time")
        if day and not _near_date(day.isoformat()):
            self.add_error("date", "Choose a day within the next 30.")
        elif day and at is not None:
            data["due_at"] = FixedTime(at, self.zone).on(day)
            if data["due_at"].astimezone(self.zone).time() != at:
                self.add_error("time", f"The clocks go forward that day, and skip {at:%H:%M}.")
            elif data["due_at"] <= timezone.now():
                self.add_error("time", "That time has passed.")
        return data


def _near_date(text: str) -> date | None:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return None
    return day if -1 <= (day - timezone.now().astimezone(UTC).date()).days <= 31 else None


class LengthForm(forms.Form):
    done = "The length is saved."

    phase_name = forms.ChoiceField(
        label="Phase",
        error_messages={"invalid_choice": "That phase has already begun. Choose a later one."},
    )
    length = LengthField(label="Lasts", widget=forms.TextInput({"placeholder": "72 h"}))

    def __init__(self, data: Any, house: HouseRules, now: Phase | None) -> None:
        super().__init__(data)
        usual = {"day": house.day_hours, "night": house.night_hours}
        if house.rounds:
            usual = {"round": house.day_hours}
        elif not has_nights(house):
            del usual["night"]
        later = islice(phases_after(house, now), LATER_PHASES)
        field: Any = self.fields["phase_name"]
        field.choices = [
            (
                "One phase",
                [(str(p), f"{p.title} ({house.hours(p.kind, p.number):g} h)") for p in later],
            ),
            ("All to come", [(kind, f"Every {kind} ({h:g} h)") for kind, h in usual.items()]),
        ]


class HoldForm(forms.Form):
    done = "Your choice is saved."

    hold = forms.ChoiceField(
        required=False,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "Too late: that one is over. Choose again."},
    )
    limit = LengthField(
        label="For at most",
        needs_unit=True,
        help_text="After that it goes ahead by itself, with whatever story you have saved."
        " In a turbo it waits a day's length at most.",
    )

    def __init__(self, data: Any, schedule: Schedule | None, night: Phase) -> None:
        schedule = schedule or Schedule()
        hold = schedule.hold if schedule.hold in (EVERY_NIGHT, str(night)) else ""
        super().__init__(data, initial={"hold": hold, "limit": duration(schedule.hold_hours)})
        field: Any = self.fields["hold"]
        field.label = "When the orders close"
        field.choices = [
            ("", "Go ahead at once"),
            (str(night), f"Wait for me after {night.title}"),
            (EVERY_NIGHT, f"Wait for me after every {night.kind}"),
        ]

    def clean_limit(self) -> float:
        hours: float = self.cleaned_data["limit"]
        if hours > LONGEST_HOLD_HOURS:
            raise forms.ValidationError(f"Choose at most {LONGEST_HOLD_HOURS} hours.")
        return hours


def _scene_field(label: str, help_text: str, rows: int) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=help_text,
        required=False,
        max_length=MAX_SCENE,
        widget=forms.Textarea({"rows": rows}),
    )


class DawnStoryForm(forms.Form):
    done = "The story is saved. Nobody else can read it until its time comes."

    night = forms.CharField(max_length=20, widget=forms.HiddenInput)
    story = _scene_field(
        "The story",
        "It opens the notice of the result, whatever that turns out to be. Markdown works.",
        7,
    )


class ScenesForm(forms.Form):
    done = "The scenes are saved. No player can read one until it is used."

    night = _scene_field(
        "If they die at night",
        "Used for any death at night, so do not say who or what killed them.",
        6,
    )
    vote = _scene_field("If they are eliminated", "Used when the vote removes them.", 6)


class ExtendForm(forms.Form):
    done = "The deadline has moved, and the thread has been told."

    length = LengthField(
        label="Add time (or take it away, with a minus)",
        signed=True,
        needs_unit=True,
        widget=forms.TextInput({"placeholder": "24 h"}),
    )

    def __init__(self, data: Any = None, *, may_shorten: bool) -> None:
        super().__init__(data)
        if not may_shorten:
            self.fields["length"].label = "Add time"


class StoryForm(forms.Form):
    done = "Your story is in the thread."

    text = forms.CharField(
        label="The story",
        widget=forms.Textarea({"rows": 14}),
        help_text="This draft uses only what everyone knows. Make it yours, but keep the secrets.",
    )
