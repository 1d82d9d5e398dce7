from hashlib import sha256
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest

from games import markup
from games.pages.pictures.sent import sent_picture
from games.pictures.encoding import encode_apart
from games.pictures.limits import MOST_BYTES, TOO_MANY_BYTES, PictureError
from mafiasite.branding.models import STANDARD_ACCENT, Branding, LogoFile, Page
from rules_engine.text.words import one_line

AS_A_POST = "In Markdown or BBCode, like a post."


class Written(forms.ModelForm[Any]):
    def draw(self, source: str, html: str) -> str:
        """Cleans the field `source`, and puts its HTML in the row's `html`."""
        text: str = self.cleaned_data[source]
        try:
            setattr(self.instance, html, markup.parse(text, commands=False).html)
        except markup.MarkupError as error:
            raise forms.ValidationError(str(error)) from None
        return text


class BrandingForm(Written):
    picture = forms.FileField(
        label="Logo",
        required=False,
        widget=forms.FileInput(attrs={"accept": "image/*,.heic,.heif,.avif"}),
        help_text="It is shown on the dark header, and is the icon of browser tabs and phones. "
        "A square PNG with a clear background works best.",
    )
    no_logo = forms.BooleanField(label="Remove the logo", required=False)
    # The file goes last, so the words arrive even if `mafiasite.uploads` cuts it short.
    field_order = ["name", "accent", "welcome", "announcement", "no_logo", "picture"]

    class Meta:
        model = Branding
        fields = ["name", "accent", "welcome", "announcement"]
        widgets = {
            "accent": forms.ColorInput,
            "welcome": forms.Textarea(attrs={"rows": 8}),
            "announcement": forms.Textarea(attrs={"rows": 3}),
        }
        help_texts = {
            "name": "In the header, page titles, mail, calendars and the installed app.",
            "accent": "For links and buttons. It is made lighter or darker wherever text would be "
            f"hard to read. The standard one is {STANDARD_ACCENT}.",
            "welcome": f"Greets visitors at the top of the lobby. {AS_A_POST}",
            "announcement": f"Shown at the top of every page, until you empty it. {AS_A_POST}",
        }

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(
            request.POST or None, request.FILES or None, instance=Branding.objects.first()
        )
        self.request = request
        if not self.instance.logo:
            del self.fields["no_logo"]
        self.data = sent = request.POST.copy()
        for name in self.Meta.fields:
            self.fields[name].show_hidden_initial = True
            shown = self.add_initial_prefix(name)
            # Untouched, so a page that has long been open must not undo what was saved meanwhile.
            if shown in sent and sent[shown] == sent.get(name):
                sent[name] = sent[shown] = getattr(self.instance, name)

    def clean_name(self) -> str:
        name = one_line(self.cleaned_data["name"])
        if not any(each.isprintable() and not each.isspace() for each in name):
            raise forms.ValidationError("Give the site a name that can be seen.")
        return name

    def clean_accent(self) -> str:
        return str(self.cleaned_data["accent"]).lower()

    def clean_welcome(self) -> str:
        return self.draw("welcome", "welcome_html")

    def clean_announcement(self) -> str:
        return self.draw("announcement", "announcement_html")

    def clean_picture(self) -> dict[str, bytes]:
        """The logo's files, by name."""
        try:
            if (data := sent_picture(self.request)) is None:
                return {}
            if len(data) > MOST_BYTES:
                raise PictureError(TOO_MANY_BYTES)
            logo, icon = encode_apart(data, "logo"), encode_apart(data, "icon")
        except PictureError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return {"logo.webp": logo.small, "favicon.png": icon.small, "icon.png": icon.full}

    @transaction.atomic
    def save(self, commit: bool = True) -> Any:
        files = self.cleaned_data["picture"]
        if files or self.cleaned_data.get("no_logo"):
            self.instance.logo = sha256(b"".join(files.values())).hexdigest()[:12] if files else ""
            LogoFile.objects.all().delete()
            LogoFile.objects.bulk_create(LogoFile(name, data) for name, data in files.items())
        self.instance.save()
        return self.instance


class PageForm(Written):
    class Meta:
        model = Page
        fields = ["title", "slug", "text", "link", "position"]
        help_texts = {"text": AS_A_POST}
        widgets = {"text": forms.Textarea(attrs={"rows": 20, "cols": 90})}

    def clean_text(self) -> str:
        return self.draw("text", "html")
