"""Helpers for a course on evaluating classifiers: `import course_utils as cu`.

The names in `__all__` are the whole public interface. Importing it loads only NumPy:
matplotlib, ipywidgets and scikit-learn load when a name that needs them is first used.
"""

import lazy_loader as _lazy_loader

from .display import messages as _messages  # noqa: F401  (these register how values show themselves)
from .display import results as _results  # noqa: F401
from .report import report as report  # now, or importing its folder would hide the function

# __init__.pyi lists the names, for this loader and for type checkers alike.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
