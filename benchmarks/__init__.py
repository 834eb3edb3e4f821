"""Timings and drills. Run one with `python -m benchmarks.NAME --json`."""
