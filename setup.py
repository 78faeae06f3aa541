"""The parts of the build that pyproject.toml cannot state."""

from setuptools import find_namespace_packages, setup

FOLDERS = {"minimlir": "minimlir", "minimlir.grammar": "grammar", "minimlir.patterns": "patterns"}


def packages() -> list[str]:
    inner = {name: find_namespace_packages(at, exclude=["*__pycache__"]) for name, at in FOLDERS.items()}
    return [*inner, *[f"{name}.{each}" for name, found in inner.items() for each in found]]


setup(packages=packages(), package_dir=FOLDERS)
