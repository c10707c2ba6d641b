pytest_plugins = ["tests.database", "tests.in_process", "tests.live.fixtures"]
