from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ form.name.as_field_group }}` use the site's own markup."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
