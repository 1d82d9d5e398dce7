from django import template

from games.reading.phases import phase_names

register = template.Library()
register.filter(phase_names)
