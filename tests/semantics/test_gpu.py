"""What launches and complex arithmetic compute, and what the checker says of them."""

import cmath

import pytest

import minimlir
from minimlir.cli import check, run

LAUNCH = """
func.func @f(%m: memref<6xindex>) {{
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  gpu.launch blocks(%i, %j, %k) in (%a = %c2, %b = %c1, %c = %c1)
      threads(%x, %y, %z) in (%d = %c3, %e = %c1, %f = %c1) {{
    %id = gpu.global_id x
    {}
    gpu.terminator
  }}
  return
}}"""
KERNEL = """
module attributes {{gpu.container_module}} {{
  gpu.module @device {{
    gpu.func @k(%m: memref<4xindex>) kernel attributes {{known_block_size = array<i32: 4, 1, 1>}} {{
      %id = gpu.thread_id x
      %limit = arith.constant {} : index
      %0 = arith.minsi %id, %limit : index
      memref.store %0, %m[%id] : memref<4xindex>
      gpu.return
    }}
  }}
  func.func @f(%m: memref<4xindex>) {{
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    gpu.launch_func @device::@k blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%m : memref<4xindex>)
    return
  }}
}}"""
STORE = "memref.store {}, %m[{}] : memref<6xindex>"


@pytest.fixture
def command(tmp_path, capfd):
    def call(tool, *texts, flags=()):
        paths = [tmp_path / f"{number}.mlir" for number in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_text(text)
        tool.main([*map(str, paths), *flags])
        return "".join(capfd.readouterr())

    return call


def test_each_thread_runs(command):
    text = LAUNCH.format('gpu.printf "%ld:%02d ", %i, %id : index, index').replace(
        "f(%m: memref<6xindex>)", "main()"
    )
    assert "0:00 0:01 0:02 1:03 1:04 1:05 " in command(run, text)


def test_a_changed_launch_is_compared(command):
    before = LAUNCH.format(STORE.format("%d", "%id"))
    assert "tested" in command(check, before, LAUNCH.format(STORE.format("%c3", "%id")))
    assert "differs" in command(check, before, LAUNCH.format(STORE.format("%a", "%id")))


def test_a_race_between_threads_differs(command):
    store = STORE.format("%c1", "%id")
    said = command(check, LAUNCH.format(store), LAUNCH.format(store + "\n" + STORE.format("%c1", "%x")))
    assert "differs" in said and "race" in said


def test_a_barrier_is_not_checked(command):
    said = command(check, LAUNCH.format("gpu.barrier"), LAUNCH.format(""))
    assert "not checked" in said and "gpu.barrier" in said


def test_a_kernel_is_compared_by_itself_and_through_its_launch(command):
    assert "differs" not in command(check, KERNEL.format(3), KERNEL.format(9))
    said = command(check, KERNEL.format(3), KERNEL.format(2))
    assert "@device::@k: differs" in said and "@f: differs" in said


@pytest.mark.parametrize(
    ("name", "function"),
    [
        *[(name, getattr(cmath, name)) for name in ("exp", "log", "sqrt", "sin", "cos", "tan", "tanh")],
        ("expm1", lambda z: cmath.exp(z) - 1),
        ("log1p", lambda z: cmath.log(1 + z)),
        ("rsqrt", lambda z: z**-0.5),
        ("sign", lambda z: cmath.rect(1, cmath.phase(z))),
        ("conj", complex.conjugate),
        ("mul %z,", lambda z: z**2),
        ("pow %z,", lambda z: cmath.exp(z * cmath.log(z))),
    ],
)
def test_complex_functions(name, function):
    module = minimlir.parse(f"""
      func.func @f(%x: f64, %y: f64) -> (f64, f64) {{
        %z = complex.create %x, %y : complex<f64>
        %0 = complex.{name} %z : complex<f64>
        %re = complex.re %0 : complex<f64>
        %im = complex.im %0 : complex<f64>
        return %re, %im : f64, f64
      }}""")
    assert complex(*minimlir.run(module, -0.25, 0.375, entry="f")) == pytest.approx(
        function(-0.25 + 0.375j), rel=1e-14
    )


@pytest.mark.parametrize(("flags", "verdict"), [("", "differs"), ("fastmath<reassoc,nsz>", "tested")])
def test_complex_terms_cancel_only_with_flags(command, flags, verdict):
    text = f"""
      func.func @f(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {{
        %0 = complex.sub %a, %b {flags} : complex<f32>
        %1 = complex.add %0, %b {flags} : complex<f32>
        return %1 : complex<f32>
      }}"""
    assert f"@f: {verdict}" in command(check, text, text.replace("return %1", "return %a"))
