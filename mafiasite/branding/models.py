from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse

STANDARD_NAME = "Mafiasite"
STANDARD_ACCENT = "#8a1f2b"


class Branding(models.Model):
    """One row, or none until staff first save it."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=40, default=STANDARD_NAME)
    accent = models.CharField(
        "accent colour",
        max_length=7,
        default=STANDARD_ACCENT,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write a colour like #1d6b52.")],
    )
    # A digest of the logo, which is part of its files' addresses. Empty if there is none.
    logo = models.CharField(max_length=12, blank=True, editable=False)
    welcome = models.TextField("front-page text", max_length=10_000, blank=True)
    welcome_html = models.TextField(blank=True, editable=False)
    announcement = models.TextField(max_length=500, blank=True)
    announcement_html = models.TextField(blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "name and look"

    def __str__(self) -> str:
        return self.name


class LogoFile(models.Model):
    """The logo at one of its sizes. The bytes are apart so that no other query loads them."""

    name = models.CharField(max_length=20, primary_key=True)
    data = models.BinaryField()


class Page(models.Model):
    class Link(models.TextChoices):
        MENU = "menu", "In the menu and the footer"
        FOOTER = "footer", "In the footer"
        NOWHERE = "nowhere", "Nowhere"

    title = models.CharField(max_length=60)
    slug = models.SlugField(
        "address",
        unique=True,
        help_text="With “site-rules”, the page is at /pages/site-rules/. Anyone can read it.",
    )
    text = models.TextField()
    html = models.TextField(editable=False)
    link = models.CharField("link to it", max_length=10, choices=Link, default=Link.MENU)
    position = models.PositiveSmallIntegerField(default=0, help_text="Lower numbers come first.")

    class Meta:
        ordering = ["position", "title", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("site_page", args=[self.slug])
