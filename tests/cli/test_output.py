"""Output arrives whole, or the command says that it did not."""

import marshal
import os
import shutil
import sys

import pytest

from minimlir.files import require_writable

FUNCTION = "func.func private @f{}()\n"
PRINTED = "module {\n  func.func private @f0()\n}\n\n"

# Root may write anywhere, unless it gives that right up.
AS_USER = "setpriv --bounding-set=-dac_override " if os.geteuid() == 0 else ""
needs_permissions = pytest.mark.skipif(bool(AS_USER) and not shutil.which("setpriv"), reason="needs setpriv")


@pytest.fixture(autouse=True)
def inputs(folder):
    (folder / "in.mlir").write_text(FUNCTION.format(0))
    (folder / "long.mlir").write_text("".join(map(FUNCTION.format, range(5000))))


@pytest.mark.parametrize("command", ["minimlir-opt long.mlir", "minimlir-opt --help"])
def test_an_unbuffered_write_that_is_cut_short_fails(command, shell):
    done = shell(f"ulimit -f 1; PYTHONDONTWRITEBYTECODE=1 PYTHONUNBUFFERED=1 {command} >out")
    assert done == (1, "", "minimlir-opt: error: File too large\n")


def test_an_unbuffered_pipe_that_closes_fails(shell):
    line = "PYTHONUNBUFFERED=1 minimlir-opt long.mlir | head -c 1 >/dev/null; echo ${PIPESTATUS[0]}"
    assert shell(line) == (0, "141\n", "")


@pytest.mark.parametrize("way", ["/dev/stdout >>log", "/dev/fd/3 3>>log", "link >>log", "/dev/stderr 2>>log"])
def test_a_named_stream_is_appended_to(way, shell, folder):
    (folder / "log").write_text("before\n")
    (folder / "link").symlink_to("/dev/stdout")
    assert shell(f"minimlir-opt in.mlir -o {way}").status == 0
    assert (folder / "log").read_text() == f"before\n{PRINTED}"


@needs_permissions
def test_a_read_only_file_stays(shell, folder):
    (folder / "out").write_text("old")
    (folder / "out").chmod(0o444)
    assert shell(f"{AS_USER}minimlir-opt in.mlir -o out") == (1, "", "out: error: Permission denied\n")
    assert (folder / "out").read_text() == "old"


@needs_permissions
def test_a_writable_file_in_a_read_only_folder_is_written_whole_or_not_at_all(shell, folder):
    out = folder / "locked/out"
    out.parent.mkdir()
    out.write_text("old" * 100)
    out.parent.chmod(0o555)
    cut = shell(f"ulimit -f 1; PYTHONDONTWRITEBYTECODE=1 {AS_USER}minimlir-opt long.mlir -o {out}")
    assert cut.status == 1 and out.read_text() == "old" * 100
    assert shell(f"{AS_USER}minimlir-opt in.mlir -o {out}").status == 0 and out.read_text() == PRINTED


def test_a_long_name_and_a_second_link(command, folder):
    name = "n" * 250
    assert command("opt", "long.mlir", "-o", name).status == 0
    os.link(name, "twin")
    assert command("opt", "in.mlir", "-o", name).status == 0
    assert (folder / "twin").read_text() == PRINTED


def test_asking_whether_a_file_can_be_written_leaves_no_trace(folder):
    require_writable("new")
    require_writable("in.mlir")
    assert not (folder / "new").exists() and (folder / "in.mlir").read_text() == FUNCTION.format(0)
    for path in ("no/out", "."):
        with pytest.raises(OSError, match=f"'{path}'"):
            require_writable(path)


def test_closed_streams(shell, folder):
    assert shell("minimlir-opt in.mlir >&-") == (1, "", "minimlir-opt: error: Bad file descriptor\n")
    assert shell("minimlir-opt <&-") == (1, "", "minimlir-opt: error: Bad file descriptor\n")
    assert shell("minimlir-opt in.mlir -o out >&- 2>&- && cat out") == (0, PRINTED, "")
    assert shell("echo nonsense | minimlir-opt 2>&-") == (1, "", "")
    assert shell("echo nonsense | minimlir-opt 2>/dev/full") == (1, "", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_running_out_of_memory(shell):
    assert shell("ulimit -v 200000; minimlir-opt /dev/zero") == (
        1,
        "",
        "minimlir-opt: error: out of memory\n",
    )


def test_a_damaged_cache_file_is_built_again(monkeypatch, folder):
    from minimlir.syntax.table_builder import build_table

    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    build_table('start: "sleep" INTEGER')
    [cached] = (folder / "minimlir").iterdir()
    whole = cached.read_bytes()
    for damaged in (b"", b"N", whole[:-1], whole.replace(b"sleep", b"sheep")):
        cached.write_bytes(damaged)
        rows, *_ = marshal.loads(build_table('start: "sleep" INTEGER'))
        assert sum("sleep" in row for row in rows) == 1


def test_control_characters_of_the_input_do_not_reach_the_terminal(opt):
    head, line, caret = opt('module attributes {a = "\x1b[2J\u202e"} \x07').err.splitlines()
    assert (head + line).isprintable() and "\\1B[2J\\E2\\80\\AE" in line
    assert line[len(caret) - 1 :] == "\\07"
