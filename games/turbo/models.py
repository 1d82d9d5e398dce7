from typing import Self

from django.db import models

from games.models import Setup


class Turbos(models.Model):
    """What staff have chosen. There is one row at most, and a new site has none."""

    offered = models.BooleanField(
        "offer turbos",
        default=True,
        help_text="Switching them off clears the list. Games that have begun play on.",
    )
    setup = models.ForeignKey(
        Setup,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Left blank, it is Cop 9. It is played with an open role list and no leader.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "turbos"

    def __str__(self) -> str:
        return "Turbos"

    @classmethod
    def chosen(cls) -> Self:
        return cls.objects.select_related("setup").first() or cls()
