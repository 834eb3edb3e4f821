"""Questions to Moodle and Canvas, from Moodle, and on to paper."""
