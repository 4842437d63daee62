"""A lesson's cells, run in the tests' own process, which saves starting a kernel for each lesson."""

import ast
import io
import linecache
from contextlib import redirect_stdout


def run(text, namespace):
    """Run a cell as a notebook does. Give the value of its last line, and what it printed."""
    cell, file = ast.parse(text), f"<cell {hash(text)}>"
    linecache.cache[file] = (len(text), None, f"{text}\n".splitlines(keepends=True), file)
    ends_in_a_value = cell.body and isinstance(cell.body[-1], ast.Expr)
    last = ast.unparse(cell.body.pop()) if ends_in_a_value else "None"
    with redirect_stdout(io.StringIO()) as printed:
        exec(compile(cell, file, "exec"), namespace)
        value = eval(last, namespace)
    return value, printed.getvalue().splitlines()


def show(value):
    """Make each form in which a notebook could show the value. Figures are drawn only now."""
    repr(value)
    for method in ["_repr_html_", "_repr_png_", "_repr_mimebundle_", "_ipython_display_"]:
        if hasattr(value, method):
            getattr(value, method)()
