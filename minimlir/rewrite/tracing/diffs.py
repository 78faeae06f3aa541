"""A report as HTML, for notebooks."""

from __future__ import annotations

from html import escape

from minimlir.rewrite.report import Report
from minimlir.rewrite.tracing.explain import Rewrite

_MOST_REWRITES = 200


def to_html(report: Report) -> str:
    parts = [f"<p>{escape(line)}</p>" for line in (repr(report).strip("<>"), report.warning) if line]
    parts += map(_diff, report.rewrites[:_MOST_REWRITES])
    if len(report.rewrites) > _MOST_REWRITES:
        parts.append(
            f"<p>The other {len(report.rewrites) - _MOST_REWRITES} are in <code>rewrites</code>.</p>"
        )
    if report.fired and not report.rewrites:
        rows = [f"<tr><td>{escape(name)}</td><td>{times}</td></tr>" for name, times in report.fired.items()]
        parts.append(f"<table>{''.join(rows)}</table><p><code>explain=True</code> records the diffs.</p>")
    return "".join(parts)


def _diff(rewrite: Rewrite) -> str:
    name = f'<b title="{escape(rewrite.rule.reason)}">{escape(rewrite.rule.name)}</b>'
    lines = [
        f"{escape(rewrite.location.prefix())}{name} on {escape(rewrite.op_name)}",
        *[f"because {escape(fact)}" for fact in rewrite.facts],
        *[f'<span style="color:#d1242f">- {escape(line)}</span>' for line in rewrite.removed],
        *[f'<span style="color:#1f9d55">+ {escape(line)}</span>' for line in rewrite.added],
    ]
    return "<pre>" + "\n".join(lines) + "</pre>"
