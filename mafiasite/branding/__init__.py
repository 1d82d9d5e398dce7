"""What staff set to make the site their own: its name, logo, colour and pages."""
