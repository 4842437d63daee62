"""The two homeworks. A name deals each learner a job of their own, and `marks` judges the answers.

A homework's notebook imports the two functions here. Nothing in this package holds an answer that
could be pasted, since the right numbers are worked out from the job.
"""

from typing import Any

import numpy as np

from ..checking.feedback import Advice
from ..checking.values import as_numbers
from ..display.notebook import notebook_shell
from .dealing import deal as deal
from .questions import LETTERS_OR_WORDS, WHOLE_NUMBERS, letter, not_a_number


def answered(*names: str) -> Advice:
    """Whether these variables of the notebook hold answers of the right kind. It judges none."""
    variables = notebook_shell().user_ns
    if faults := [fault for name in names if (fault := _fault(name, variables.get(name, ...)))]:
        return Advice("Look again.", "\n".join(faults))
    return Advice("Answered.", "You will learn whether it is right when it has been marked.")


def _fault(name: str, value: Any) -> str:
    if value is ...:
        return f"`{name}` has no answer yet."
    if name in LETTERS_OR_WORDS:
        return "" if letter(value) else f'`{name}` must be a letter in quotes, as in `"a"`.'
    if (number := as_numbers(value)) is None or number.size != 1 or np.isnan(number).any():
        return not_a_number(name, value)
    if name in WHOLE_NUMBERS or name in ("threshold", "cost"):
        return ""
    if not 0 <= number.item() <= 1:
        return f"`{name}` is a share, so it must lie from 0 to 1. It is not a percentage."
    if type(value) is float and value == round(value, 2):
        return f"`{name}` is exactly {value}. That is fine, unless you rounded it to two decimals."
    return ""
