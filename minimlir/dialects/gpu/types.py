"""Tokens, matrix fragments, and the handles of the sparse library."""

from minimlir.ir import F16, F32, F64, I32, Constraint, IntegerType, IRError, Type

SI8, UI8 = IntegerType(8, "s"), IntegerType(8, "u")


class AsyncTokenType(Type, name="gpu.async.token"):
    """Stands for the completion of an asynchronous op."""


class DnTensorHandleType(Type, name="gpu.sparse.dntensor_handle"):
    """A dense tensor, as the sparse library describes it."""


class SpMatHandleType(Type, name="gpu.sparse.spmat_handle"):
    """A sparse matrix, as the sparse library describes it."""


class SpGEMMHandleType(Type, name="gpu.sparse.spgemmop_handle"):
    """The state of a product of two sparse matrices."""


TOKEN, DENSE, SPARSE, SPGEMM = AsyncTokenType(), DnTensorHandleType(), SpMatHandleType(), SpGEMMHandleType()


class MMAMatrixType(Type, name="gpu.mma_matrix"):
    """A matrix that the threads of a subgroup hold together. `role` is its place in `C += A * B`."""

    sizes: tuple[int, ...]
    element: Type
    role: str

    syntax = "<{sizes:shape}{element}, {role}>"

    def verify(self) -> None:
        if self.role not in ("AOp", "BOp", "COp"):
            raise IRError(f"expects the role AOp, BOp or COp, found '{self.role}'")
        if len(self.sizes) != 2:
            raise IRError(f"expects two axes, found {len(self.sizes)}")
        elements = one_of(SI8, UI8, I32, F16, F32, F64)
        if not elements.holds(self.element):
            raise IRError(f"expects elements of type {elements.description}, found '{self.element}'")


def one_of(*types: Type) -> Constraint:
    return Constraint(" or ".join(map(str, types)), types.__contains__)
