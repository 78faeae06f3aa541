from minimlir import Rewriter, pattern
from minimlir.dialects import affine, tensor


@pattern(benefit=10)
def min_with_zero(op: affine.Min, rw: Rewriter):
    """The least of 0 and some sizes is 0."""
    results = [str(result) for result in op.map.results]
    fits = "0" in results and all(
        result == "0" or (result[1:].isdigit() and result[0] in "ds") for result in results
    )
    fits = fits and all(isinstance(value.producer, tensor.Dim) for value in op.inputs)  # needed
    return 0 if fits else None
