"""The build back end for pip: scikit-build-core, after the set-up of `./run`."""

import os
import subprocess

from scikit_build_core import build
from scikit_build_core.build import build_sdist, prepare_metadata_for_build_wheel

__all__ = ["build_sdist", "build_wheel", "prepare_metadata_for_build_wheel"]


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, str | list[str]] | None = None,
    metadata_directory: str | None = None,
) -> str:
    # pip's own PYTHONPATH would hide the packages of the set-up's Python.
    outside = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    variables = subprocess.check_output(["bash", "scripts/wheel_setup.sh"], env=outside, text=True)
    for line in variables.split("\0")[:-1]:
        name, _, value = line.partition("=")
        os.environ[name] = value
    return str(build.build_wheel(wheel_directory, config_settings, metadata_directory))
