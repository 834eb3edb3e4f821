"""Drawn variants, written as Moodle XML or as QTI 1.2."""
