"""Plain text from the HTML, JATS and LaTeX that databases leave in their fields."""

import html
import re
import unicodedata
from functools import cache
from typing import Any

# Only known tags go, so that "<5 years and >2 doses" stays whole.
_INLINE = "i|b|u|a|em|strong|sub|sup|inf|sc|scp|small|span|font|italic|bold|underline|ovl|tt|roman|math|tex|tex-math"
_INLINE += r"|formula|inline-formula|named-content|styled-content|(?:mml|jats|ce):[\w-]+"
_BLOCK = r"p|br|div|h[1-6]|li|ul|jats:(?:p|title|sec)"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>]+))*\s*/?"""
_INLINE_TAG, _BLOCK_TAG = (re.compile(rf"</?(?:{names}){_ATTRIBUTES}>", re.I) for names in (_INLINE, _BLOCK))
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,10};)")

# "$5 to $10" is no formula: one has a command, a script or a lone letter, and no digit follows it.
_FORMULA = re.compile(r"(?<!\\)(\$\$?(?:(?=[^$]*[\\_^{=])[^$]*[^$\\]|[A-Za-z][^$\s]*|\d+)\$\$?(?!\d))")
_COMMAND = re.compile(r"""\\[A-Za-z]+\{|\{\\[A-Za-z"'`^~]|\\["'`^~]\{?[A-Za-z]|\\[(&%]""")
_ESCAPE_OR_BRACE = re.compile(r"\\([&%$#_{}])|[{}]")
_LONGEST_LATEX = 20_000  # the parser is slow


def plain(text: str) -> str:
    """A title from any source. It is read as LaTeX only where it shows a formula or a command."""
    text = without_tags(text)
    if ("$" in text and _FORMULA.search(text[:_LONGEST_LATEX])) or ("\\" in text and _COMMAND.search(text)):
        text = from_latex(text)
    return " ".join(text.split())


def without_tags(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(lambda match: html.unescape(f"&{match[1]}"), text).replace("&amp;", "&")
    return _INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", text)) if "<" in text else text


def without_braces(text: str) -> str:
    return _ESCAPE_OR_BRACE.sub(r"\1", text)


def from_latex(text: str) -> str:
    if len(text) > _LONGEST_LATEX or not (re.search(r"\\[^&%$#_{}]", text) or _FORMULA.search(text)):
        return without_braces(text)
    # Databases leave these signs bare, and LaTeX would take "50% of" for the start of a comment.
    parts = _FORMULA.split(text)
    parts[::2] = [re.sub(r"(?<!\\)\$", r"\\$", part) for part in parts[::2]]
    parts[1::2] = ["$" + re.sub(r"(?<!\\)[_^]", "", formula.strip("$")) + "$" for formula in parts[1::2]]
    escaped = re.sub(r"(?<!\\)([%&#])", r"\\\1", "".join(parts))
    escaped = re.sub(r"(?<![\\\w.])~", r"\\textasciitilde{}", escaped)
    try:
        converted = _converter().latex_to_text(escaped)
    except (ValueError, TypeError, IndexError, KeyError, AttributeError, RecursionError):  # a command lacks its parts
        return without_braces(text)
    # The converter sets bold and italic letters in Unicode's mathematical alphabets, which no search finds.
    converted = re.sub("[\U0001d400-\U0001d7ff]", lambda match: unicodedata.normalize("NFKC", match[0]), converted)
    return unicodedata.normalize("NFC", converted)


@cache
def _converter() -> Any:
    from pylatexenc import latex2text  # slow to import, and most files hold no LaTeX

    context = latex2text.get_default_latex_context_db()
    signs = {"textless": "<", "textgreater": ">", "textasciitilde": "~", "textunderscore": "_", "textbar": "|"}
    wrappers = dict.fromkeys(("texttt", "textsf", "mbox", "textup", "textnormal"), _arguments)
    fonts = dict.fromkeys(("it", "bf", "em", "rm", "sc", "sl", "tt", "sf", "itshape", "bfseries", "relax"), "")
    macros = [latex2text.MacroTextSpec(name, text) for name, text in (signs | wrappers | fonts).items()]
    context.add_context_category("bibliography", macros=macros, prepend=True)
    context.set_unknown_macro_spec(latex2text.MacroTextSpec("", _unknown_command))
    return latex2text.LatexNodes2Text(latex_context=context)


def _arguments(node: Any, l2tobj: Any) -> str:
    return l2tobj.nodelist_to_text([part for part in node.nodeargd.argnlist if part])


def _unknown_command(node: Any, l2tobj: Any) -> str:
    """One that wraps text leaves the text. One that stands alone, such as a tool's name, leaves its name."""
    wraps = node.parsing_state.s[node.pos + node.len :].startswith("{")
    wraps = wraps and not node.parsing_state.s[node.pos + node.len :].startswith("{}")
    name = node.macroname + node.macro_post_space if node.macroname.isalpha() else ""
    return _arguments(node, l2tobj) or ("" if wraps else name)
