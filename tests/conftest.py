import os

import ipywidgets
import pytest
from hypothesis import settings

os.environ.pop("COURSE_FOLDER", None)  # start.py names the learner's own, which no test may touch
os.environ.setdefault("OMP_NUM_THREADS", "1")  # on fits this small, threads only slow things down

settings.register_profile("course", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("course")


@pytest.fixture
def namespace(tmp_path, monkeypatch):
    """A lesson's variables. It runs in an empty folder, and its widgets are closed afterwards."""
    monkeypatch.chdir(tmp_path)
    widgets = []
    monkeypatch.setattr(ipywidgets.Widget, "_widget_construction_callback", widgets.append)
    yield {"__name__": "__main__"}
    for widget in widgets:
        widget.close()
