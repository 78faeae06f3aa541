"""`minimlir-import-dialect`, and what its plug-ins do."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

import minimlir
from minimlir import IRError, plugins

TOOL = Path(sysconfig.get_path("scripts"), "minimlir-import-dialect")
TOY = Path(__file__).with_name("Toy.td")


def run(*words, **options):
    return subprocess.run([TOOL, *words], text=True, capture_output=True, **options)


@pytest.fixture(scope="module")
def include():
    tblgen = shutil.which("llvm-tblgen-22")
    folder = Path(tblgen or ".").resolve().parents[1] / "include"
    if not (folder / "mlir/IR/OpBase.td").exists():
        pytest.skip("needs llvm-tblgen-22 and MLIR's .td files")
    return folder


@pytest.fixture(scope="module")
def toy(include, tmp_path_factory):
    path = tmp_path_factory.mktemp("import") / "toy.py"
    done = run(TOY, f"-I{include}", "-o", path)
    assert done.returncode == 0, done.stderr
    module = plugins.load(path)
    yield path.read_text(), done.stderr
    plugins.unload(module)


def function(lines, **options):
    arguments = "%arg0: i32, %arg1: !toy.box<f32>, %arg2: index, %arg3: tensor<2xf32>"
    return minimlir.parse(f"func.func @f({arguments}) {{\n{lines}\nreturn\n}}", **options)


def body(lines, pipeline="", **options):
    """The lines of a function, as they are printed after the passes."""
    module = function(lines, **options)
    if pipeline:
        minimlir.run_pipeline(module, pipeline)
    return "\n".join(line.strip() for line in str(module).splitlines()[2:-3])


def test_it_says_what_it_could_not_translate(toy):
    text, summary = toy
    assert "kept as text: toy.split: custom<Parts> is C++" in summary
    assert "kept as text: !toy.odd: its syntax is C++" in summary
    assert "may have any effect: toy.launch, toy.peek, toy.kernel" in summary
    assert "TableGen does not state its effects, so it may do anything." in text
    assert (
        'class AddOp(Op, name="toy.add", traits=[Pure, Commutative]):\n    """Adds two integers."""' in text
    )


def test_json_gives_the_same_plugin(toy, include, tmp_path):
    records = subprocess.check_output(["llvm-tblgen-22", "--dump-json", "-I", include, TOY], text=True)
    assert run("-", "--quiet", input=records).stdout == toy[0].replace("Toy.td", "<stdin>")


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("%0 = toy.constant 1 : i8", None),
        ("%0 = toy.add %arg0, %arg0 round down {note} : i32", None),
        ("%0 = toy.add %arg0, %arg0 round up : i32", "%0 = toy.add %arg0, %arg0 : i32"),
        ("%0 = toy.new : !toy.box< i1, 0>", "%0 = toy.new : <i1>"),
        ("%0 = toy.get %arg1[%arg2, %arg2] : <f32> -> !toy.odd< 3 >", None),
        ("%0:2 = toy.peek %arg3, %arg3 : (tensor<2xf32>, tensor<2xf32>) -> (i1, i8)", None),
        ("toy.peek : () -> ()", None),
        (
            '%0 = toy.launch 2.0 eager hint <cold|hot> tiled <packed = true, name = "a", sizes = 1, 2>'
            " count %arg0",
            "%0 = toy.launch 2.000000e+00 eager count %arg0"
            ' tiled <name = "a", packed = true, sizes = 1, 2> hint <hot|cold>',
        ),
        ("%0 = toy.mix %arg0 with %arg2 as it pleases", None),
        ("toy.scope {\n%0 = flip %arg0 : i32\n}", None),
    ],
)
def test_reading_and_printing(toy, text, printed):
    assert body(text) == (printed or text)
    if "mix" not in text:
        module = function(text)
        assert minimlir.parse(minimlir.to_text(module, generic=True)).is_equivalent(module)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("toy.add %arg2, %arg2 : index", "expects its 'result' to be of integer type"),
        ("toy.add %arg0 : i32", "cannot have 1 operand"),
        ("toy.add %arg0, %arg0 round left : i32", "expected one of up, down, found 'left'"),
        ("toy.peek %arg0 : (i32) -> ()", "expects its 'inputs' to be"),
        ("toy.launch 1.0 count %arg0 count %arg0", "has the same clause twice"),
        ("toy.yield", "must be the last op|must lie directly in 'toy.scope'"),
        ("toy.kernel @k() {\ntoy.flip %arg0 : i32\ntoy.jump ^b\n^b:\ntoy.jump ^b\n}", "which is isolated"),
        ("toy.ad %arg0", "is not among the ops of the plug-in for 'toy'.*did you mean 'toy.add'"),
    ],
)
def test_invalid_ops_are_refused(toy, text, error):
    with pytest.raises(IRError, match=error):
        body(text)


def test_a_syntax_that_does_not_fit_stays_text_on_request(toy):
    module = minimlir.parse("%0 = toy.constant one\n%1 = toy.constant one", keep_unknown_ops=True)
    assert "kept the ops of imported dialects as text" in module.warnings[0].message
    minimlir.run_pipeline(module, "cse")
    assert "toy.constant" not in str(module)


def test_effects_decide_what_is_dead(toy):
    dead = "toy.new : <i1>\ntoy.get %arg1[] : <f32> -> f32\ntoy.split %arg0 in two\ntoy.scope {\n}"
    alive = "toy.peek : () -> ()\ntoy.scope {\npeek : () -> ()\n}"
    assert body(f"{dead}\n{alive}", "canonicalize") == alive


def test_text_that_may_hold_another_op_is_not_erased(toy):
    assert "toy.peek" in body("toy.split %arg0 toy.peek : () -> ()", "canonicalize")


@pytest.mark.parametrize(
    ("first", "between", "second", "is_merged"),
    [
        ("toy.add %arg0, %c : i32", "", "toy.add %c, %arg0 round up : i32", True),
        ("toy.add %arg0, %c : i32", "", "toy.add %arg0, %c round down : i32", False),
        ("toy.split %arg0 in two", "", "toy.split %arg0 in two", True),
        ("toy.split %arg0 in two", "", "toy.split %arg0 in three", False),
        ("toy.get %arg1[] : <f32> -> i32", "", "toy.get %arg1[] : <f32> -> i32", True),
        ("toy.get %arg1[] : <f32> -> i32", "toy.peek : () -> ()", "toy.get %arg1[] : <f32> -> i32", False),
        ("toy.peek : () -> i32", "", "toy.peek : () -> i32", False),
    ],
)
def test_cse(toy, first, between, second, is_merged):
    lines = f'%c = toy.constant 1 : i32\n%a = {first}\n{between}\n%b = {second}\n"use.it"(%b) : (i32) -> ()'
    text = body(f"{lines}\nuse.too %a", "cse", keep_unknown_ops=True)
    used, also_used = text.split('"use.it"(')[1].split(")")[0], text.split("use.too ")[1]
    assert (used == also_used) == is_merged


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("%a = toy.flip %arg0 : i32\n%b = toy.flip %a : i32", ""),
        ("%a = toy.sort %arg0 : i32\n%b = toy.sort %a : i32", "%0 = toy.sort %arg0 : i32"),
        ("%a = toy.flip %arg0 {axis = 1 : i32} : i32\n%b = toy.flip %a : i32", "%1 = toy.flip %0 : i32"),
        ("%a = toy.sort %arg0 {axis = 1 : i32} : i32\n%b = toy.sort %a : i32", "%1 = toy.sort %0 : i32"),
        ("%a = toy.constant 1 : i32\n%b = toy.add %a, %arg0 : i32", "%1 = toy.add %arg0, %0 : i32"),
        (
            "%a = toy.constant 1 : i32\n%b = toy.mix %a, %arg2 : i32, index",
            "%1 = toy.mix %0, %arg2 : i32, index",
        ),
    ],
)
def test_folds_by_trait(toy, lines, left):
    printed = ["", *body(f'{lines}\n"use.it"(%b) : (i32) -> ()', "canonicalize").splitlines()]
    assert printed[-2] == left


def test_a_branch_keeps_what_it_passes(toy):
    lines = "toy.jump ^bb1(%arg0 : i32)\n^bb1(%0: i32):  // pred: ^bb0"
    assert body(lines, "canonicalize{region-simplify=aggressive}") == lines


def test_an_op_that_is_text_is_a_symbol_and_anchors_a_pipeline(toy):
    kernel = 'toy.kernel {} (%x: i8) {{\n%0 = toy.sort %x : i8\n"toy.end"() {{to = @used}} : () -> ()\n}}\n'
    module = minimlir.parse("".join(map(kernel.format, ["@main", "private @used", "private @unused"])))
    minimlir.run_pipeline(module, "toy.kernel(canonicalize), symbol-dce")
    assert [op.sym_name for op in module.body.entry.ops] == ["main", "used"]
    assert "toy.sort" not in str(module)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("def x;", "in.json:1:1: error: expected a .td file, or the JSON of llvm-tblgen --dump-json"),
        ("[]", "in.json:1:1: error: this JSON is not what llvm-tblgen --dump-json prints"),
        ('{"!instanceof": {}}', "in.json:1:1: error: there are no ops, types or attributes here"),
        ('{"!instanceof": {"Op": ["A"]}, "A": {}}', "error: these records are not those of an MLIR dialect"),
    ],
)
def test_bad_input_leaves_the_output_alone(tmp_path, content, error):
    (tmp_path / "in.json").write_text(content)
    (tmp_path / "out.py").write_text("mine")
    done = run("in.json", "-o", "out.py", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "out.py").read_text()) == (1, "mine")
    assert error in done.stderr


def test_tablegen_may_be_missing_or_refuse(include):
    assert "needs no-such-tblgen, which was not found" in run(TOY, "--tblgen=no-such-tblgen").stderr
    assert "could not find include file" in run(TOY).stderr
    assert "'ub' is built in" in run(include / "mlir/Dialect/UB/IR/UBOps.td", "-I", include).stderr
