"""Hold a conversation with a whole agent in a test.

For the fixtures, put `pytest_plugins = ["heedful.testing.fixtures"]` in conftest.py.
"""

from .chat import Chat, Heard
from .model import ScriptedModel

__all__ = ["Chat", "Heard", "ScriptedModel"]
