from typing import Any, cast

from django.forms.utils import ErrorDict
from django.http import HttpRequest, HttpResponse

from mafiasite.limits import TooFastError


class LimitedFormView:
    """Mixed into a form view. It refuses in the form itself, unchecked: checking is the cost."""

    def count(self) -> None:
        """Spends the limits that come before the form is checked."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        view = cast("Any", super())
        try:
            self.count()
            return cast("HttpResponse", view.post(request, *args, **kwargs))
        except TooFastError as error:
            form = cast("Any", self).get_form()
            form._errors, form.cleaned_data = ErrorDict(renderer=form.renderer), {}
            form.add_error(None, str(error))
            return error.mark(cast("HttpResponse", view.form_invalid(form)))
