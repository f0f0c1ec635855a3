def pytest_generate_tests(metafunc):
    if "other_seed" in metafunc.fixturenames:
        metafunc.parametrize("other_seed", range(1, metafunc.config.getoption("seeds") + 1))
