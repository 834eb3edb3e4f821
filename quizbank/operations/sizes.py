"""The largest bodies that the site reads."""

MOST_MEGABYTES = 25  # above what any upload form allows, so that the form can say its own limit
MOST_BYTES_SIGNED_OUT = 64 * 1024
