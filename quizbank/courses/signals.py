from django.dispatch import Signal

# Sent, with the course as its sender and `now`, once a student has gone or changed section.
places_changed = Signal()
