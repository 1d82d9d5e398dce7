"""The site's name, look and pages in /admin/. They are here since they need posts and pictures."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

from games.pages.branding.forms import BrandingForm, PageForm
from mafiasite.branding.models import Branding, Page


class BrandingAdmin(admin.ModelAdmin[Branding]):
    """One form. Django's own would hold SQLite's write lock while the logo is encoded."""

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.edit)
        return [path("", view, name="branding_branding_changelist")]

    def edit(self, request: HttpRequest) -> HttpResponse:
        form = BrandingForm(request)
        if form.is_valid():
            changed = ", ".join(str(form[name].label).lower() for name in form.changed_data)
            self.log_change(request, form.save(), f"Changed: {changed or 'nothing'}.")
            messages.success(request, "The site’s name and look are saved.")
            return redirect(request.path)
        if request.FILES and "picture" not in form.errors:
            messages.warning(request, "Nothing was saved, so choose the logo’s file again.")
        context: dict[str, Any] = {"title": "Name and look", "form": form}
        return render(
            request, "admin/branding.html", self.admin_site.each_context(request) | context
        )


class PageAdmin(admin.ModelAdmin[Page]):
    form = PageForm
    list_display = ["title", "slug", "link", "position"]
    prepopulated_fields = {"slug": ["title"]}

    def view_on_site(self, page: Page) -> str:
        return page.get_absolute_url()
