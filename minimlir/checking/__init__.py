"""What `minimlir-check` does with whole files and pipelines. `semantics.checker` judges each function."""

from minimlir.checking.programs import check

__all__ = ["check"]
