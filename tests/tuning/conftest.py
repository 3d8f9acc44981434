import pytest
from sotto_tools import engine


@pytest.fixture(scope="session", autouse=True)
def quick_engine():
    """For so little work, optimising the WebAssembly takes three times as long as running it."""
    node, script = engine.command()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "command", lambda: [node, "--liftoff-only", script])
        yield
