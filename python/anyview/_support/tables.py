"""Sentences and tables, which commands print and notebooks show."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple, TypeAlias

from anyview._support.text import printable
from anyview._support.urls import hide_secrets


class Table(NamedTuple):
    rows: Sequence[Sequence[object]]
    numbers: range = range(1, 1000)
    """The columns that align right."""
    heading_rows: int = 1


class Picture(NamedTuple):
    """For notebooks alone. They show it even where they strip an untrusted page of inline SVG."""

    content: bytes
    kind: str


Block: TypeAlias = str | Table


def html_of(blocks: Iterable[Block | Picture]) -> str:
    # Without these classes, a notebook takes what lies between two dollar signs for a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_element, blocks))}</div>'


def _element(block: Block | Picture) -> str:
    if isinstance(block, str):
        return f"<p>{_text(block)}</p>"
    if isinstance(block, Picture):
        return (
            f'<img alt="" src="data:image/{block.kind};base64,{b64encode(block.content).decode()}">'
        )

    def rows(tag: str, own: Sequence[Sequence[object]]) -> str:
        def cell(at: int, value: object) -> str:
            side = "right" if at in block.numbers else "left"
            return f'<{tag} style="text-align: {side}">{_text(value)}</{tag}>'

        return "".join(f"<tr>{''.join(map(cell, range(len(row)), row))}</tr>" for row in own)

    head, body = block.rows[: block.heading_rows], block.rows[block.heading_rows :]
    return f"<table><thead>{rows('th', head)}</thead><tbody>{rows('td', body)}</tbody></table>"


def _text(value: object) -> str:
    return escape(printable(hide_secrets(str(value))))
