"""The forms in which staff set the site's name and look, and write its pages."""
