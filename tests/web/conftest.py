import pytest

from tests.serving import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """With the toy game, registered through its entry point."""
    running = Server(tmp_path_factory.mktemp("toy-server"), with_toy=True)
    yield running
    running.kill()
