"""The passes that apply the patterns of one folder in `patterns/`, together with all folds."""

from collections.abc import Iterable
from typing import Any

from minimlir.ir.graph import Operation
from minimlir.passes.base import Setting
from minimlir.rewrite.catalog import folder_rules
from minimlir.rewrite.driver import Driver
from minimlir.rewrite.report import Report
from minimlir.rewrite.rule import EXTRAS, Rule
from minimlir.rewrite.ruleset import RuleSet


def apply_folder(
    folder: str,
    op: Operation,
    setting: Setting,
    disabled: Iterable[str] = (),
    first: Iterable[Rule[Any]] = (),
) -> Report:
    key = folder, tuple(disabled), tuple(first)
    if key not in setting.rule_sets:
        setting.rule_sets[key] = folder_rule_set(*key)
    rules = setting.rule_sets[key]
    return Driver(op, rules, setting.observers, top_down=False, region_simplify="aggressive").run()


def folder_rule_set(folder: str, disabled: Iterable[str] = (), first: Iterable[Rule[Any]] = ()) -> RuleSet:
    rules = RuleSet([*first, *folder_rules(folder)], disabled, canonical=False)
    if names := rules.disabled - {EXTRAS, "unranked"}:
        from minimlir.passes.pattern_names import check_names

        check_names(names, rules.extra)
    return rules


def fold_memref_alias_ops(op: Operation, setting: Setting, disable_patterns: Iterable[str] = ()) -> Report:
    return apply_folder("fold_memref_alias_ops", op, setting, disable_patterns)


def fold_tensor_subset_ops(op: Operation, setting: Setting, disable_patterns: Iterable[str] = ()) -> Report:
    return apply_folder("fold_tensor_subset_ops", op, setting, disable_patterns)


def expand_strided_metadata(op: Operation, setting: Setting, disable_patterns: Iterable[str] = ()) -> Report:
    return apply_folder("expand_strided_metadata", op, setting, disable_patterns)


def resolve_result_dims(op: Operation, setting: Setting, disable_patterns: Iterable[str] = ()) -> Report:
    return apply_folder("resolve_result_dims", op, setting, disable_patterns)


def resolve_ranked_result_dims(
    op: Operation, setting: Setting, disable_patterns: Iterable[str] = ()
) -> Report:
    return apply_folder("resolve_result_dims", op, setting, ["unranked", *disable_patterns])


def scf_for_loop_canonicalization(
    op: Operation, setting: Setting, disable_patterns: Iterable[str] = ()
) -> Report:
    return apply_folder("scf_for_loop_canonicalization", op, setting, disable_patterns)


def affine_simplify_min_max(op: Operation, setting: Setting, disable_patterns: Iterable[str] = ()) -> Report:
    from minimlir.dialects.affine import Extremum

    own = [rule for rule in folder_rules("affine") if rule.root is Extremum and not rule.is_fold]
    canonical = [rule for rule in own if EXTRAS not in rule.labels]
    return apply_folder("affine_simplify_min_max", op, setting, disable_patterns, canonical)
