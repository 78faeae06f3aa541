"""The manual is current, and its examples run."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
GENERATED = runpy.run_path(str(ROOT / "docs/generate.py"))["PAGES"]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_page_is_current(name):
    is_current = (ROOT / "docs" / name).read_text(encoding="utf-8") == GENERATED[name]()
    assert is_current, "run python docs/generate.py"


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def leads_somewhere(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!http)([\w./-]*)(?:#([^)]*))?\)", prose(page))
    assert [link for link in links if not leads_somewhere(*link)] == []


def test_the_page_on_embedding_lists_every_exported_name():
    import minimlir

    rows = re.findall(r"(?m)^\| (.*?) \|", prose(ROOT / "docs/embedding.md"))
    assert set(minimlir.__all__) - set(re.findall(r"`(\w+)", " ".join(rows))) == set()


def test_the_page_on_commands_lists_every_command():
    commands = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["scripts"]
    assert set(re.findall(r"(?m)^\| \[`(minimlir-.*?)`", prose(ROOT / "docs/commands.md"))) == set(commands)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_python_of_a_page_runs(page, tmp_path):
    (tmp_path / "page.py").write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    done = subprocess.run([sys.executable, "page.py"], cwd=tmp_path, text=True, capture_output=True)
    assert done.returncode == 0, done.stderr


COMMANDS = [
    line
    for page in PAGES
    for block in blocks(page, "sh")
    for line in block.splitlines()
    if line.startswith("minimlir-") and " examples/" in line
]
# What the tour says that its commands print.
SHOWN = dict(
    re.findall(r"(?s)```sh\n([^\n]*)\n```\n\n```text\n(.*?)```", (ROOT / "docs/tour.md").read_text())
)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_on_an_example_runs(command, tmp_path):
    if "mlir-opt-22" in command and not shutil.which("mlir-opt-22"):
        pytest.skip("MLIR 22 is not installed")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    environment = os.environ | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
    done = subprocess.run(
        ["bash", "-c", command], cwd=tmp_path, env=environment, text=True, capture_output=True
    )
    assert done.returncode == ("wrong" in command or "drift" in command), done.stderr
    assert SHOWN.get(command, "") in done.stdout + done.stderr


def test_the_readme_shows_a_real_before_and_after():
    import minimlir

    before, after = blocks(ROOT / "README.md", "mlir")
    assert before == (ROOT / "examples/reshape.mlir").read_text()
    module = minimlir.parse(before)
    minimlir.canonicalize(module)
    assert str(module) == after
