"""From LLVM IR to a function that can be called."""

import ctypes
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final

Callback: Final = ctypes.CFUNCTYPE(None, ctypes.c_int64, ctypes.c_void_p)
_Nest: Final = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, Callback)

_MAX_OPTIMIZED_LINES: Final = 1500


def slowdown(text: str) -> int:
    """LLVM's optimizing back end takes seconds for a long function, so such a one goes without."""
    return 1 if text.count("\n") <= _MAX_OPTIMIZED_LINES else 3


@lru_cache(maxsize=64)
def machine_code(text: str) -> Callable[[int, Any], int]:
    """The two programs of a comparison share most of their loops, and so their code."""
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_default_triple().create_target_machine(
        llvm.get_host_cpu_name(),
        llvm.get_host_cpu_features().flatten(),
        opt=int(slowdown(text) == 1),
        jit=True,
    )
    module = llvm.parse_assembly(text, llvm.create_context())
    module.triple, module.data_layout = target.triple, str(target.target_data)
    module.verify()
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_sccp_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options()))
    engine = llvm.create_mcjit_compiler(module, target)
    engine.finalize_object()
    function = _Nest(engine.get_function_address("nest"))
    vars(function)["engine"] = engine  # It owns the memory that the code is in.
    return function
