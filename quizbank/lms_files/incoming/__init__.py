"""Moodle XML, read as the sources of draft templates."""
