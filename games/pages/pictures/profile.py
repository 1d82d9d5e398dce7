"""A person's avatar, pronouns and few words, and the space that their pictures take."""

import re
from typing import cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.core.refusals import RefusedError
from games.models import Game, Member, Picture, Player
from games.pages.dashboard.panel import form_page
from games.pages.pictures.forms import picture_field
from games.pages.pictures.sent import sent_picture
from games.pictures import store
from games.pictures.limits import PictureError
from mafiasite import limits
from mafiasite.accounts.models import User
from mafiasite.accounts.names import is_reserved

_PRONOUNS = re.compile(r"(?:[^\W\d_]|[/ ,'’-])*")


class ProfileForm(forms.Form):
    pronouns = forms.CharField(
        required=False, max_length=24, help_text="Shown beside your name, such as they/them."
    )
    about = forms.CharField(
        label="About you", required=False, max_length=500, widget=forms.Textarea({"rows": 4})
    )
    remove = forms.BooleanField(label="Remove my avatar", required=False)
    # Last, so that the words arrive even if the file is too large.
    picture = picture_field("Avatar", "It is cropped to its middle.")

    def clean_pronouns(self) -> str:
        pronouns = " ".join(self.cleaned_data["pronouns"].split())
        if not _PRONOUNS.fullmatch(pronouns):
            raise forms.ValidationError("Use letters, spaces and slashes, as in she/her.")
        if pronouns and is_reserved(pronouns):
            raise forms.ValidationError("Beside a name, that would look like the site's own label.")
        return pronouns


@form_page
@login_required
def edit(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    sent = request.POST.copy() if request.method == "POST" else None
    if sent is not None:
        limits.spend("account", request)
        sent["about"] = sent.get("about", "").replace("\r\n", "\n")  # As the box counts it.
    form = ProfileForm(sent, initial={"pronouns": user.pronouns, "about": user.about})
    if not user.avatar:
        del form.fields["remove"]
    frozen = _why_frozen(user)
    if form.is_valid():
        try:
            data = sent_picture(request)
            words = (
                form.cleaned_data[name] for name in {"pronouns", "about"} & {*form.changed_data}
            )
            if frozen and (data is not None or any(words)):
                raise RefusedError(f"Nothing was saved. {frozen}")
            _save(
                user, form, None if data is None else store.prepare(user, Picture.Use.AVATAR, data)
            )
        except PictureError as refusal:
            form.add_error("picture", str(refusal))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Your profile is saved.")
            return redirect("profile", str(user))
    context = {"form": form, "used": store.used_by(user), "most": settings.PICTURES_MB}
    return render(request, "games/pictures/profile.html", context | {"frozen": frozen})


def _why_frozen(user: User) -> str:
    """Refused rather than hidden: a profile that hid its words would tell whose alias had died."""
    in_a_hydra = user.memberships.filter(standing=Member.Standing.IN).values("player")
    dead = Player.objects.filter(Q(user=user) | Q(pk__in=in_a_hydra), alive=False)
    playing = dead.filter(game__practice=False).exclude(game__status=Game.Status.FINISHED)
    if title := playing.values_list("game__title", flat=True).first():
        return (
            f"You are dead in {title}, whose living players can read your profile."
            " Until that game ends, you can empty a box or remove your avatar, but add nothing."
        )
    return ""


@transaction.atomic
def _save(user: User, form: ProfileForm, fresh: store.Fresh | None) -> None:
    """Not by `save`, which would close their sockets."""
    sent = form.cleaned_data
    changes = {"pronouns": sent["pronouns"], "about": sent["about"]}
    if fresh or sent.get("remove"):
        user.pictures.filter(use=Picture.Use.AVATAR).delete()
        changes["avatar"] = store.keep(user, fresh).pk if fresh else None
    if "avatar" in changes or sent["pronouns"] != user.pronouns:
        changes["face_at"] = timezone.now()
    User.objects.filter(pk=user.pk).update(**changes)


@require_POST
@login_required
def clear_out(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    limits.spend("account", request)
    chosen = request.POST.getlist("which")
    if "unposted" in chosen:
        store.unposted(user).delete()
    if "finished" in chosen:
        store.of_finished_games(user).delete()
    if chosen:
        messages.success(request, "Those pictures are deleted.")
    else:
        messages.error(request, "Tick the pictures to delete first.")
    return redirect("edit_profile")
