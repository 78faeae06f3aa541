import signal

import pytest

import minimlir
from minimlir.reduction.search import Reduction

PROGRAM = """func.func private @log(i32)
func.func @helper(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  %1 = arith.remsi %0, %x : i32
  return %1 : i32
}
func.func @main(%a: i32 {my.note}, %n: index, %c: i1) -> (i32 {my.note}) attributes {my.tag} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %b = call @helper(%a) : (i32) -> i32
  cf.cond_br %c, ^loop, ^end(%b : i32)
^loop:
  %r = scf.for %i = %zero to %n step %one iter_args(%s = %b) -> i32 {
    %t = arith.addi %s, %a : i32
    %u = arith.divsi %t, %a {my.tag} : i32
    func.call @log(%u) : (i32) -> ()
    scf.yield %u : i32
  }
  cf.br ^end(%r : i32)
^end(%e: i32):
  return %e : i32
}
"""


@pytest.fixture(autouse=True)
def program(folder):
    (folder / "in.mlir").write_text(PROGRAM)


def reduced(text, is_interesting):
    def is_valid_and_interesting(candidate):
        return is_interesting(minimlir.parse(str(candidate)))

    return Reduction(minimlir.parse(text), is_valid_and_interesting).run()


def names(module):
    return [op.name for op in module.walk()[1:]]


def test_one_op_is_freed_from_loops_and_branches():
    module = reduced(PROGRAM, lambda module: "arith.divsi" in names(module))
    assert names(module) == ["func.func", "arith.divsi", "func.return"]
    assert "my.tag" not in str(module) and "%arg2" not in str(module)


def test_a_called_function_keeps_its_type():
    module = reduced(PROGRAM, lambda module: "arith.remsi" in str(module) and "call @helper" in str(module))
    assert "@helper(%arg0: i32) -> i32" in str(module) and "arith.muli" not in names(module)


def test_an_op_in_a_long_chain_stays_alive_and_takes_few_tests():
    kinds = ["muli"] * 200 + ["divsi"] + ["muli"] * 200
    body = "".join([f"%v{n + 1} = arith.{kind} %v{n}, %y : i32\n" for n, kind in enumerate(kinds)])
    tests = []

    def survives(module):
        tests.append(minimlir.canonicalize(module))
        return "arith.divsi" in names(module)

    module = reduced(f"func.func @f(%v0: i32, %y: i32) -> i32 {{\n{body}return %v401 : i32\n}}", survives)
    assert names(module) == ["func.func", "arith.divsi", "func.return"] and len(tests) < 60


def test_the_command(command, folder):
    status, out, err = command("reduce", "in.mlir", "--test", "grep -q remsi {}", "-o", "out")
    assert (status, out) == (0, "") and err.startswith("reduced 17 ops to 3 in ")
    assert names(minimlir.parse_file("out")) == ["func.func", "arith.remsi", "func.return"]
    assert (folder / "in.mlir").read_text() == PROGRAM


def test_the_interesting_part_is_picked(command, folder):
    (folder / "in.mlir").write_text(f"nonsense\n// -----\nmodule {{}}\n// -----\n{PROGRAM}")
    assert "arith.remsi" in command("reduce", "in.mlir", "--test", "grep -q remsi {}").out


def test_unknown_ops_stay_readable(command, folder):
    body = "%a = toy.make 1\n%b = toy.make 2\ntoy.bug %a\nreturn"
    (folder / "in.mlir").write_text(f"func.func @f() {{\n{body}\n}}")
    out = command("reduce", "in.mlir", "--keep-unknown-ops", "--test", "grep -q toy.bug {}").out
    module = minimlir.parse(out, keep_unknown_ops=True)
    assert names(module) == ["func.func", "toy.make", "toy.bug", "func.return"]


def test_a_test_that_hangs_counts_as_failed(command, folder):
    (folder / "in.mlir").write_text("func.func private @f()")
    status, out, _ = command("reduce", "in.mlir", "--timeout=1", "--test", "grep -q @f {} || sleep 600")
    assert status == 0 and "@f" in out


def test_an_interruption_leaves_the_best_so_far(shell):
    # A background job ignores SIGINT, and its children would inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        status, out, err = shell(
            "minimlir-reduce in.mlir --test 'grep -q @helper {} || kill -INT $PPID; sleep 0.1'"
        )
    finally:
        signal.signal(signal.SIGINT, previous)
    assert (status, err) == (130, "") and "@helper" in out


def test_a_progress_bar_on_a_terminal(on_terminal):
    assert " tests; " in on_terminal("minimlir-reduce in.mlir --test 'grep -q remsi {}' -o out")


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["in.mlir"], 2, "expected --test"),
        (["in.mlir", "--test", "true"], 2, "{} stands for the file"),
        (["--test", "true {}"], 2, "expected one input file"),
        (["in.mlir", "--test", "false {}"], 1, "fails on the file itself"),
        (["in.mlir", "--test", "echo oops >&2; false {}"], 1, "note: the test wrote: oops"),
        (["in.mlir", "--test", "grep -q %zero {}"], 1, "as written, but not as printed"),
    ],
)
def test_refusals(words, status, cause, command):
    done = command("reduce", *words)
    assert (done.status, done.out) == (status, "") and cause in done.err


def test_sizes_shrink_with_the_types_that_follow():
    module = reduced(
        """func.func @f(%m: memref<128x256xf32>) -> memref<32x64xf32, strided<[256, 2], offset: 4104>> {
          %v = memref.subview %m[16, 8] [32, 64] [1, 2]
              : memref<128x256xf32> to memref<32x64xf32, strided<[256, 2], offset: 4104>>
          return %v : memref<32x64xf32, strided<[256, 2], offset: 4104>>
        }""",
        lambda module: "] [1, 2] :" in str(module),
    )
    (view,) = [op for op in module.walk() if op.name == "memref.subview"]
    assert view.sizes == (1, 1) and max(view.source.type.shape) <= 2


def test_a_trip_count_shrinks_to_the_least_that_shows_the_bug():
    def runs_long(module):
        return any(op.name == "affine.for" and op.upper_map.single_constant >= 37 for op in module.walk())

    module = reduced("func.func @f() {\naffine.for %i = 0 to 100000 {\n}\nreturn\n}", runs_long)
    assert "0 to 37 " in str(module)


def test_locations_are_kept(command, folder):
    (folder / "in.mlir").write_text(
        PROGRAM.replace("%x : i32\n  return", '%x : i32 loc("a.py":7:1)\n  return')
    )
    status, out, _ = command("reduce", "in.mlir", "--test", "grep -q a.py {}")
    assert status == 0 and "arith.remsi" in out and '"a.py":7:1' in out and "arith.muli" not in out


def test_an_output_that_cannot_be_written_is_refused_before_the_first_test(shell, folder):
    status, _, err = shell("minimlir-reduce in.mlir --test 'touch ran; true {}' -o missing/out.mlir")
    assert status == 1 and "missing/out.mlir: error:" in err and not (folder / "ran").exists()
