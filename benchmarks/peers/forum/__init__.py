"""django-machina, set up as its own guide has it, on the site's database server."""
