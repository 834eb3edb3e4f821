import hypothesis

pytest_plugins = ["tests.support.cast", "tests.support.browser"]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")
