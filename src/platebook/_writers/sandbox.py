"""What a template may do: read the data that it is given, and nothing else."""

from pathlib import PurePath
from typing import Any

from jinja2.sandbox import ImmutableSandboxedEnvironment


class Sandbox(ImmutableSandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """Jinja allows any public method, and those of a path read and write files."""
        is_path = isinstance(obj, PurePath) or isinstance(value, PurePath)
        return not is_path and super().is_safe_attribute(obj, attr, value)
