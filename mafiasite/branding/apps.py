from celery.signals import task_prerun
from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class BrandingConfig(AppConfig):
    name = "mafiasite.branding"
    verbose_name = "This site"

    def ready(self) -> None:
        from mafiasite.branding import current
        from mafiasite.branding.models import Branding, Page

        for model in (Branding, Page):
            post_save.connect(current.refresh_on_commit, model)
            post_delete.connect(current.refresh_on_commit, model)
        task_prerun.connect(current.expire)
