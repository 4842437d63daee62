"""Running a notebook in a kernel."""

import os
import tempfile

from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from contents import ROOT
from forms import METADATA

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run All, in an empty folder and with nobody's IPython settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        client = NotebookClient(
            notebook,
            timeout=300,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=["--IPKernelApp.log_level=CRITICAL"],  # or each warns that it uses TCP
        )
        client.execute(cwd=folder, env=os.environ | {"IPYTHONDIR": folder})
    notebook.metadata = METADATA
    return notebook


def execute_for_page(notebook: NotebookNode) -> NotebookNode:
    """Run All, with each widget as plain HTML that needs no kernel."""
    formatter = (ROOT / "tools" / "website" / "formatter.py").read_text("utf-8")
    notebook.cells.insert(0, new_code_cell(f"exec({formatter!r}, {{}})"))
    del execute(notebook).cells[0]
    return notebook


def execute_for_reading(notebook: NotebookNode) -> NotebookNode:
    """Run All. Without its kernel a widget shows "model not found", so only its still picture stays."""
    for cell in execute(notebook).cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook
