"""minimlir inside another program."""

import gc
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import minimlir
from minimlir.dialects import arith, func


def program(number):
    return f"""
        #shift = affine_map<()[s0] -> (s0 * {number + 2} + {number})>
        func.func @f{number}(%m: memref<{number + 1}xf32>, %i: index) -> (index, index) {{
          %c0 = arith.constant 0 : index
          %size = memref.dim %m, %c0 : memref<{number + 1}xf32>
          %sum = arith.addi %i, %c0 : index
          %at = affine.apply #shift()[%sum]
          %low = affine.min affine_map<()[s0] -> (s0, {number})>()[%at]
          return %size, %low : index, index
        }}"""


def canonical_text(number):
    module = minimlir.parse(program(number))
    minimlir.canonicalize(module)
    return str(module)


def test_the_report_names_what_fired():
    module = minimlir.parse(program(3))
    report = minimlir.canonicalize(module, disable_patterns=["add-zero"])
    assert report.converged
    assert "add-zero" not in report.fired
    assert len(module.find(arith.AddI)) == 1
    assert minimlir.canonicalize(module).fired["add-zero"] == 1


def test_an_error_is_an_exception_with_a_place(tmp_path, capsys):
    path = tmp_path / "bad.mlir"
    path.write_text("func.func @f() -> i32 {\n  return\n}\n")
    with pytest.raises(minimlir.IRError) as caught:
        minimlir.parse_file(path)
    at = caught.value.location.position
    assert (at.file, at.line, at.column) == (str(path), 2, 3)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert capsys.readouterr() == ("", "")


def test_the_verifier_names_the_use_of_an_erased_op():
    module = minimlir.parse(program(1))
    module.find(arith.AddI)[0].erase()
    with pytest.raises(minimlir.IRError, match="uses a value whose definition was erased"):
        minimlir.verify(module)


def test_a_pipeline_runs_its_passes_in_order():
    module = minimlir.parse(program(1) + "func.func private @unused()")
    minimlir.run_pipeline(module, "func.func(canonicalize{top-down=false}, cse), symbol-dce")
    assert [function.sym_name for function in module.find(func.Func)] == ["f1"]
    assert not module.find(arith.AddI)
    with pytest.raises(minimlir.PipelineError, match="did you mean 'canonicalize'"):
        minimlir.run_pipeline(module, "canonicalise")


def test_a_clone_is_equal_and_apart():
    module = minimlir.parse(program(1))
    twin = module.clone()
    assert twin.is_equivalent(module)
    minimlir.canonicalize(twin)
    assert not twin.is_equivalent(module)
    assert module.is_equivalent(minimlir.parse(program(1), file="elsewhere"))


def test_a_pickle_keeps_locations_and_resources():
    resource = '"toy.op"() {a = dense_resource<r> : tensor<1xi8>} : () -> ()'
    module = minimlir.parse(
        program(1) + resource + '{-# dialect_resources: {builtin: {r: "0x0100000007"}} #-}'
    )
    for twin in pickle.loads(pickle.dumps(module)), module.clone():
        assert minimlir.to_text(twin, locations=True) == minimlir.to_text(module, locations=True)
        assert "0x0100000007" in str(twin)


def test_a_pickle_of_release_0_1_opens():
    text = b'"builtin.module"() ({"toy.op"() : () -> () loc("a":1:2)}) : () -> ()'
    module = pickle.loads(b"cminimlir.dialects.builtin\n_from_text\n(V" + text + b"\ntR.")
    assert str(module.walk()[1].location) == 'loc("a":1:2)'


def test_notebooks_get_escaped_and_coloured_text():
    html = minimlir.parse('%0 = "toy.op"() {a = "<b>"} : () -> i32')._repr_html_()
    assert "&lt;b&gt;" in html
    assert '">%0</span>' in html


def test_the_process_is_left_as_it_was():
    before = gc.isenabled(), sys.getrecursionlimit()
    canonical_text(1)
    with pytest.raises(minimlir.IRError):
        minimlir.parse("nonsense")
    assert (gc.isenabled(), sys.getrecursionlimit()) == before


def test_the_collector_keeps_running_for_other_threads():
    seen = []

    @minimlir.fold
    def look(op: arith.AddI) -> None:
        seen.append(gc.isenabled())

    module = minimlir.parse("func.func @f(%a: i8) -> i8 {\n%b = arith.addi %a, %a : i8\nreturn %b : i8\n}")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(minimlir.canonicalize, module, extra_patterns=[look]).result()
    assert seen == [True]


def run_fresh(script):
    prelude = f"import runpy; canonical_text = runpy.run_path({__file__!r})['canonical_text']\n"
    return subprocess.check_output([sys.executable, "-c", prelude + script], text=True)


def test_threads_work_on_separate_modules_from_a_cold_start():
    script = """
import sys
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-5)
print("".join(ThreadPoolExecutor(8).map(canonical_text, range(64))), end="")
"""
    with ThreadPoolExecutor(1) as one:
        assert run_fresh(script) == "".join(one.map(canonical_text, range(64)))


def test_many_different_modules_do_not_make_the_process_grow():
    script = """
import gc, sys
for start in (0, 5000):
    for number in range(start, start + 5000):
        canonical_text(number)
    gc.collect()
    print(sys.getallocatedblocks())
"""
    after_half, after_all = map(int, run_fresh(script).split())
    assert after_all < after_half * 1.05
