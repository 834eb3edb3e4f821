"""Running a site: serving it, backing it up and moving it."""
