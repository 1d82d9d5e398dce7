"""A user's public deadlines as an iCalendar feed."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.db.models import Q
from django.utils import timezone
from django.utils.text import slugify
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from games.inbox.deadlines import public_deadlines
from games.models import Host, Player
from mafiasite.accounts.models import User
from mafiasite.address import site_url
from mafiasite.branding.current import site_name
from rules_engine.text.words import one_line

REFRESH = timedelta(hours=1)


def feed(user: User) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Mafiasite//Deadlines//EN")
    calendar.add("version", "2.0")
    # The standard's names, and those that calendars from before it read.
    for key in ("name", "x-wr-calname"):
        calendar.add(key, f"{site_name()} deadlines")
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", "PT1H")
    # The standard asks for at least one component, and a user may have no deadline.
    calendar.add_component(_utc())

    playing = Player.objects.filter(user=user, alive=True).values("game_id")
    hosting = Host.objects.filter(user=user).values("game_id")
    sharing = user.memberships.filter(standing="in", player__alive=True).values("game_id")
    mine = public_deadlines().filter(
        Q(game__in=playing) | Q(game__in=hosting) | Q(game__in=sharing)
    )
    site = site_url()
    for deadline in mine.select_related("game__phase").order_by("due_at", "game_id"):
        game, event = deadline.game, Event()
        # The same for a whole phase, so that an extension moves the entry.
        event.add("uid", f"{game.slug}.{slugify(str(game.phase))}@{urlsplit(site).hostname}")
        event.add("dtstamp", timezone.now())
        event.add("dtstart", deadline.due_at)
        event.add("summary", one_line(f"{game.title}: {game.phase} ends"))
        event.add("url", site + game.get_absolute_url())
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    zone, all_year = Timezone(), TimezoneStandard()
    zone.add("tzid", "UTC")
    all_year.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 - the standard wants local time.
    all_year.add("tzoffsetfrom", timedelta())
    all_year.add("tzoffsetto", timedelta())
    zone.add_component(all_year)
    return zone
