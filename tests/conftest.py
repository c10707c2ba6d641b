pytest_plugins = ["tests.in_process", "tests.live.fixtures"]
