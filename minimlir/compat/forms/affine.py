"""Older forms of affine ops."""

from minimlir.compat.forms import OlderForm
from minimlir.compat.kinds import OLDER_WORDS, RENAMED_KINDS
from minimlir.dialects import affine
from minimlir.ir import Op
from minimlir.syntax import Draft


class Parallel(OlderForm, affine.Parallel, was="affine.parallel"):
    until, found, today = 17, "reduce by maxf and minf", "maximumf and minimumf"

    @classmethod
    def read_affine_reductions(cls, draft: Draft, *kinds: str) -> None:
        draft["reductions"] = tuple(RENAMED_KINDS.get(kind) or OLDER_WORDS.read([kind]) for kind in kinds)

    def upgrade(self) -> Op:
        return self.as_todays(affine.Parallel)
