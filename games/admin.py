"""For site staff, who may be playing. No page here reads a state, a room or a secret clock."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html

from games.access.staff import PLAYS_IN_IT, games_played_by, staff_controls
from games.core.lock import Move
from games.core.refusals import RefusedError
from games.models import Deadline, Game, Host, HostingPermit, HostingRules, HostReport, Setup
from games.pages.branding.admin import BrandingAdmin, PageAdmin
from games.pages.hosts.staff_handover import hand_over
from games.pages.lobby.hosting_admin import HostingPermitAdmin, HostingRulesAdmin
from games.play.clock import clock
from games.play.signups import queue
from games.play.start.setups import describe_setup
from mafiasite.branding.models import Branding, Page
from rules_engine import UnplayableError
from rules_engine.game.state import PHASE_CLOCK

admin.site.register(Branding, BrandingAdmin)
admin.site.register(Page, PageAdmin)

admin.site.register(HostingRules, HostingRulesAdmin)
admin.site.register(HostingPermit, HostingPermitAdmin)


class SetupForm(forms.ModelForm[Setup]):
    class Meta:
        model = Setup
        fields = ["slug", "offered", "source"]
        help_texts = {
            "slug": "A short id for addresses, such as club-night-9.",
            "source": "TOML or JSON, as in docs/setups.md, or as the workshop downloads it.",
        }

    def clean_source(self) -> str:
        source: str = self.cleaned_data["source"]
        try:
            for name, value in describe_setup(source).items():
                setattr(self.instance, name, value)
        except UnplayableError as error:
            raise forms.ValidationError(list(error.faults)) from None
        return source


@admin.register(Setup)
class SetupAdmin(admin.ModelAdmin[Setup]):
    form = SetupForm
    list_display = ["name", "slug", "seats", "shipped", "offered"]
    list_filter = ["ruleset", "shipped", "offered"]
    search_fields = ["name", "slug"]

    def get_readonly_fields(self, request: HttpRequest, obj: Setup | None = None) -> list[str]:
        return ["slug", "source"] if obj and obj.shipped else []

    def has_delete_permission(self, request: HttpRequest, obj: Setup | None = None) -> bool:
        return not (obj and obj.shipped) and super().has_delete_permission(request, obj)


class NoSecretLookups:
    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # The admin would filter by any column in the address, and `?state__icontains=` would
        # answer yes-or-no questions about roles.
        return lookup == "status__exact"


@admin.register(Game)
class GameAdmin(NoSecretLookups, admin.ModelAdmin[Game]):
    list_display = ["title", "status", "phase", "host", "paused_at", "queued_at"]
    list_filter = ["status"]
    search_fields = ["title", "slug"]
    readonly_fields = [
        "slug",
        "host",
        "status",
        "now",
        "setup_name",
        "created_at",
        "paused_at",
        "handover",
    ]
    fields = ["title", *readonly_fields]
    actions = ["pause", "resume", "open_now"]

    def has_change_permission(self, request: Any, obj: Game | None = None) -> bool:
        return staff_controls(request.user, obj.pk) if obj else request.user.is_staff

    has_delete_permission = has_change_permission

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> list[Any]:
        may_hand_over = obj and not (obj.finished or obj.turbo)
        may_hand_over = may_hand_over and self.has_change_permission(request, obj)
        return [name for name in self.fields if may_hand_over or name != "handover"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        # A private practice game would tell staff of a setup that its author has not shared.
        games = Game.objects.exclude(practice=True, unlisted=True).select_related("phase", "owner")
        return games.defer("state", "phase__last_state").order_by("-created_at")

    def view_on_site(self, game: Game) -> str:
        return game.get_absolute_url()

    @admin.display(ordering="owner")
    def host(self, game: Game) -> str:
        return str(game.owner or "")

    @admin.display(description="if its host has gone")
    def handover(self, game: Game) -> str:
        url = reverse("admin:games_game_handover", args=[game.pk])
        return format_html('<a href="{}">Ask someone else to take over</a>', url)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(hand_over)
        own = path("<int:game_id>/handover/", view, name="games_game_handover")
        return [own, *super().get_urls()]

    @admin.display(description="phase")
    def now(self, game: Game) -> str:
        return str(game.phase or "")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        # Saving the whole row could write an old phase over one that has just begun.
        obj.save(update_fields=["title"])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every room, order and post that goes with the game."""
        own = (game for game in objs if not self.has_delete_permission(request, game))
        return (
            [f"{game}, with all its posts and chats" for game in objs],
            {"games": len(objs)},
            {f"{game}, in which you have a part" for game in own},
            [],
        )

    @admin.action(description="Pause the selected games")
    def pause(self, request: Any, games: QuerySet[Game]) -> None:
        self._each(request, games, clock.pause, "paused")

    @admin.action(description="Resume the selected games")
    def resume(self, request: Any, games: QuerySet[Game]) -> None:
        self._each(request, games, clock.resume, "resumed")

    @admin.action(description="Open the selected games ahead of the queue")
    def open_now(self, request: Any, games: QuerySet[Game]) -> None:
        self._each(request, games, queue.open_now, "open")

    def _each(self, request: Any, games: QuerySet[Game], action: Any, done: str) -> None:
        for game in games:
            if not self.has_change_permission(request, game):
                messages.error(request, f"{game}: {PLAYS_IN_IT}")
                continue
            try:
                action(Move.now(game, request.user))
            except RefusedError as refusal:
                messages.error(request, f"{game}: {refusal}")
            else:
                messages.success(request, f"{game} is {done}.")


@admin.register(Deadline)
class DeadlineAdmin(NoSecretLookups, admin.ModelAdmin[Deadline]):
    list_display = ["game", "phase", "due_at"]
    readonly_fields = ["game", "phase"]
    fieldsets = [
        (
            None,
            {
                "fields": [*readonly_fields, "due_at"],
                "description": "Times are in your own time zone.",
            },
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deadline]:
        public = Deadline.objects.filter(clock=PHASE_CLOCK).select_related("game__phase")
        # As in the list of games: its title names a setup that has not been shared.
        public = public.exclude(game__practice=True, game__unlisted=True)
        return public.defer("game__state", "game__phase__last_state").order_by("due_at")

    def phase(self, deadline: Deadline) -> str:
        return str(deadline.game.phase)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: Any, obj: Deadline | None = None) -> bool:
        return staff_controls(request.user, obj.game_id) if obj else request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Deadline | None = None) -> bool:
        return False

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
            return HttpResponseRedirect(request.path)

    def save_model(self, request: Any, obj: Deadline, form: Any, change: bool) -> None:
        clock.move_deadline(Move.now(obj.game, request.user), obj.due_at)


@admin.register(HostReport)
class HostReportAdmin(NoSecretLookups, admin.ModelAdmin[HostReport]):
    """Only what the reporter chose to write. Reports of posts are for hosts, and are not here."""

    list_display = ["title", "by", "created_at", "closed_at"]
    readonly_fields = ["title", "address", "by", "text", "created_at", "closed_at"]
    fields = [*readonly_fields]
    actions = ["close"]

    def get_queryset(self, request: Any) -> QuerySet[HostReport]:
        # A report may speak of roles, so staff who play in its game read it only afterwards.
        playing = games_played_by(request.user).exclude(status=Game.Status.FINISHED)
        hosting = Host.objects.filter(game=OuterRef("game"), user=request.user)
        reports = HostReport.objects.exclude(game__in=playing).annotate(of_reader=Exists(hosting))
        reports = reports.select_related("game", "reporter").defer("game__state")
        return reports.order_by(F("closed_at").desc(nulls_first=True), "created_at")

    @admin.display(description="game")
    def title(self, report: HostReport) -> str:
        return report.game.title

    def address(self, report: HostReport) -> str:
        return format_html('<a href="{0}">{0}</a>', report.game.get_absolute_url())

    def by(self, report: Any) -> str:
        if report.reporter and report.of_reader and report.game.masked:
            return "Someone in your anonymous game"
        return str(report.reporter or "")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: HostReport, form: Any, change: bool) -> None:
        if "_close" in request.POST:
            self.close(request, HostReport.objects.filter(pk=obj.pk))

    @admin.action(description="Close the selected reports", permissions=["change"])
    def close(self, request: HttpRequest, reports: QuerySet[HostReport]) -> None:
        reports.filter(closed_at=None).update(closed_at=timezone.now())
