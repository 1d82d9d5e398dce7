"""Work that needs Django. Each module runs with one site's settings, and prints JSON."""

import django

django.setup()
