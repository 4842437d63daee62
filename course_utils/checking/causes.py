"""The usual errors of Python, NumPy, pandas and scikit-learn, each with its likely cause."""

import re

from .feedback import Mistake

BRACKET_COMPARISONS = Mistake(
    "unbracketed_comparisons",
    "Python works out `&` and `|` before it compares. Put each comparison in round brackets: "
    "`(a == 1) & (b == 0)`.",
)
_COMBINE = "To combine masks, use `&`, `|` and `~`, as in `(a == 1) & (b == 0)`."
_NO_IF = (
    "Comparing an array already gives a `True` or `False` for each of its values, with no `if`."
)

# A pattern for the error and then the learner's line, a name, and the advice. The first match is given.
_SCIKIT_LEARN = [
    (
        r"(?s)(not supported between|Mix of label|must be in y_true).*labels=\[ *(False|True|0|1) *, *(False|True|0|1) *\]",
        "labels_not_the_tables",
        "`labels=` takes the classes as your data writes them. If they are words, give those words, "
        'as in `labels=["good", "bad"]`.',
    ),
    (
        r"'DataFrame' object has no attribute '(rows|is_spam)'",
        "table_for_messages",
        "Only the course's messages have that. From a table, take the features with "
        '`train[features]`, and the labels with a name, as in `train["outcome"]`.',
    ),
    (
        r"(?s)at least 1 dimension.*train_test_split\(",
        "share_without_its_name",
        "Give the share by its name, as in `test_size=0.3`.",
    ),
    (
        r"array-like, got.*(Pipeline|estimator)",
        "model_for_predictions",
        "That is the model itself. Its `.predict` gives the predictions.",
    ),
    (
        r"pos_label(=1 is not a valid| is not specified)|pos_label.*y_true takes value",
        "positive_class_not_named",
        "The labels are words, so scikit-learn cannot tell which class you are looking for. Name it "
        "with `pos_label=`, or give the truth as a mask.",
    ),
    (
        r"label specified must be in y_true|pos_label=.* is not a valid label",
        "unknown_label",
        "The table has no such label. Spelling and capitals matter. A column's `.unique()` lists "
        "its labels.",
    ),
    (
        r"Target is multiclass but average",
        "average_not_named",
        "There are more than two classes. `average=None` gives a result for each of them.",
    ),
    (
        r"could not convert string to float.*\n.*((?<!cross_val)_score|_loss|Display|_curve)\b",
        "labels_as_scores",
        "That needs a score for each case, and got words. Give the truth first, and then one "
        "column of `predict_proba`.",
    ),
    (
        r"could not convert string to float",
        "text_among_features",
        "A column of words is among the features. If it is the label, leave it out: the model must "
        "not be shown the answer. Or did you give the columns' names, and not `train[features]`?",
    ),
    (
        r"y should be a 1d array|y_(score|prob\w*|pred) .*(1d|dimension|shape)|must be 1-dimensional",
        "table_for_column",
        "One value for each case is needed, and that is a table. If it came from `predict_proba`, "
        "pick one column, such as `[:, 0]`. The model's `.classes_` gives their order.",
    ),
    (
        r"Expected (2D array|a 2-dimensional)",
        "column_for_table",
        "A model takes a table of features, even of one column. Use two pairs of square brackets: "
        '`table[["name"]]`. In `fit`, the features come first and the labels second.',
    ),
    (
        r"NotFittedError|has no attribute '\w+[a-z]_'",
        "not_fitted",
        "The model has learnt nothing yet. Call its `.fit` first, with the features and the labels.",
    ),
    (
        r"feature names should match|features, but .* is expecting|columns are missing",
        "columns_differ",
        "A model must be given the same columns, in the same order, as when it was fitted. Is the "
        "label among them this time, or was it then?",
    ),
    (
        r"inconsistent numbers of samples: \[\d+, 2\]",
        "row_for_column",
        "`[0]` takes the first row of `predict_proba`. For the first column, write `[:, 0]`.",
    ),
    (
        r"inconsistent numbers of samples|Lengths must match|identically-labeled|Unalignable|"
        r"Length of values|Item wrong length",
        "rows_differ",
        "These belong to different rows. Does one come from the training set, and one from the "
        "test set?",
    ),
    (
        r"mix of \S+ and continuous|mix of continuous|continuous(-multioutput)? format|Unknown label type",
        "scores_as_labels",
        "Class labels are needed there, and it got scores or measurements. The truth comes first. To "
        "turn scores into labels, compare them with a threshold.",
    ),
    (
        r"Mix of label input types|should be of the same type|not supported between.*'str'|"
        r"'str'.*not supported between|ufunc '\w+' did not contain a loop|for [-+*/]: .*'str'|"
        r"operation '\w+' (not supported )?(for|with) (string )?dtype|Invalid comparison",
        "words_and_numbers",
        "One side holds the labels as words, and the other holds numbers or a mask. Make a mask of "
        'the words first, as in `table["outcome"] == "bad"`.',
    ),
    (
        r"'groups' parameter should not be None",
        "groups_not_given",
        "These folds must be told each row's group. Give `groups=` where the folds are used: to "
        "`cross_val_score`, to `.split`, or to a search's `.fit`.",
    ),
    (
        r"Setting a random_state has no effect|Stratified train/test split is not implemented",
        "needs_shuffle",
        "A seed, or `stratify=`, goes with `shuffle=True`.",
    ),
    (
        r"'stratify' parameter",
        "stratify_needs_labels",
        '`stratify=` takes the column of labels itself, as in `table["outcome"]`.',
    ),
    (
        r"least populated class|at least 2 classes|Only one class|n_splits=\d+.* greater than",
        "too_few_cases",
        "A class or a group has too few rows here. Check which column you gave as the labels, and "
        "how many rows and folds there are.",
    ),
    (
        r"has no attribute '(predict_proba|decision_function)'",
        "no_probabilities",
        "This model gives no such scores. `LogisticRegression` has `predict_proba`.",
    ),
    (
        r"unexpected keyword argument 'pos_label'.*\n.*\bcu\.",
        "unknown_option",
        "The course's own functions call that option `positive=`.",
    ),
    (
        r"unexpected keyword argument 'groups'|'groups' parameter",
        "groups_misplaced",
        '`groups=` takes the column itself, as in `table["speaker"]`. Give it where the folds are '
        "used: to `cross_val_score`, to `.split`, or to a search's `.fit`.",
    ),
    (
        r"unexpected keyword argument",
        "unknown_option",
        "That function has no option of this name. Correct it, or take it out. `help(...)` round "
        "a function's name lists its options. To compare two values, write `==`.",
    ),
    (
        r"Invalid parameter '\w+' for estimator",
        "unknown_option",
        "That model has no setting of this name. In a pipeline, write the step's name first, in small "
        "letters: `kneighborsclassifier__n_neighbors`. The model's `.get_params()` lists them.",
    ),
    (
        r"'scoring' parameter",
        "unknown_value",
        'scikit-learn knows no metric of that name. The AUC is `"roc_auc"`.',
    ),
    (
        r"InvalidParameterError",
        "unknown_value",
        "That option cannot take this value. Check its spelling. `None`, `True` and numbers have "
        "no quotes.",
    ),
    (
        r"missing \d+ required|required argument|requires y to be passed|instead of a class|estimator class|"
        r"Cannot clone|should (be|implement).*(transform|fit)|no attribute '_validate_params'",
        "missing_argument",
        "Something is missing from a call. `fit` takes the features and the labels, and a model is "
        "made with round brackets: `LogisticRegression()`.",
    ),
    (
        r"Display.__init__\(\)",
        "display_from_predictions",
        "Call its `.from_predictions`, with the truth and then the scores.",
    ),
    (
        r"predict\w*\(\) takes \d+ positional",
        "extra_argument",
        "That call has a value too many. To predict, a model takes the features alone.",
    ),
    (
        r"positional arguments? but|too many positional",
        "extra_argument",
        'That call has a value too many. An option needs its name, as in `pos_label="bad"`.',
    ),
    (
        r"Input \w+ contains NaN",
        "missing_values",
        "Some values are missing. pandas makes such gaps when it joins tables whose row labels differ.",
    ),
]
_PANDAS = [
    (
        r"not found in axis.*\n.*(?<!columns)\.drop\((?!columns|[^)]*axis)",
        "drop_needs_columns",
        '`drop` looks among the rows unless you write `drop(columns="name")`.',
    ),
    (
        r"not found in axis",
        "unknown_column",
        "This table has no column of that name. It is misspelt, or has gone already. A table's "
        "`.columns` lists them.",
    ),
    (
        r"(KeyError|InvalidIndexError).*slice\(",
        "table_needs_iloc",
        "That is a pandas table, and not an array. Pick a column by its name, or use `.iloc[:, 0]`.",
    ),
    (
        r"KeyError: (\d|np\.int|.*None of \[(Range)?Index\(\[? *\d|.\[\d)",
        "label_for_position",
        "In pandas, square brackets look up names and row labels. To pick rows by their position, "
        "use `.iloc[...]`.",
    ),
    (r"KeyError", "unknown_column", "There is no column or key of that name. Capitals matter."),
    (
        r"ndarray' object has no attribute '(i?loc|values|columns|index|drop|idx...|value_counts)'",
        "array_for_table",
        "That is a NumPy array, and not a pandas table. Models and scalers give back arrays.",
    ),
]
_NUMPY = [
    (
        r"truth value of an? (array|Series|DataFrame).*\n(el)?if ",
        "if_on_array",
        "`if` takes one value at a time, and this is a whole array. In a loop, test the one value. "
        f"{_NO_IF} {_COMBINE}",
    ),
    (
        r"truth value of an? (array|Series|DataFrame).*\n.*\b(and|or|not)\b",
        "and_on_array",
        f"`and`, `or` and `not` take one value at a time. {_COMBINE}",
    ),
    (
        r"truth value of an? (array|Series|DataFrame)",
        "array_as_condition",
        f"Python needed one `True` or `False` here, and got a whole array. {_COMBINE} {_NO_IF}",
    ),
    (
        r"ufunc 'bitwise_xor|for \^",
        "caret_for_power",
        "In Python, `^` is not a power. To square, write `** 2`.",
    ),
    (
        r"bitwise_(and|or)|'invert'|for [&|]|unary ~",
        "mask_operator_on_numbers",
        "`&`, `|` and `~` are for masks. Make each mask with a comparison, in its own round "
        "brackets: `(a == 1) & (b == 0)`.",
    ),
    (
        r"boolean (subtract|negative)",
        "subtracted_masks",
        "Masks cannot be subtracted. `~mask` gives the opposite mask.",
    ),
    (
        r"Counts.? object",
        "counts_by_position",
        "Read the counts by name: `.tp`, `.fp`, `.fn` and `.tn`.",
    ),
    (
        r"is not defined",
        "unknown_name",
        "Python does not know that name. It must be an argument of your function, or be given a "
        "value or imported first. Spelling and capitals matter.",
    ),
    (
        r"UnboundLocalError.*\n(\w+) = .*\b\1\(",
        "function_hidden",
        "Inside your function, that name is your variable, so it hides the function of the same "
        "name. Give the variable another name, here and after `return`.",
    ),
    (
        r"UnboundLocalError",
        "name_without_value",
        "That name has no value yet. Give it one before this line.",
    ),
    (
        r"ZeroDivisionError",
        "divided_by_zero",
        "What you divide by is 0 there. The right answer exists, so look again at the bottom of "
        "your fraction.",
    ),
    (
        r"boolean index did not match",
        "mask_length",
        "A mask must be as long as the array that it picks from. If you shorten one of the two, "
        "shorten the other in the same way.",
    ),
    (
        r"could not be broadcast",
        "shapes_differ",
        "Arrays are combined value by value, so their shapes must match.",
    ),
    (
        r"IndexError.*out of (bounds|range)",
        "position_out_of_range",
        "That position does not exist. Positions run from 0 to the length minus 1. Is something "
        "shorter than you expect, or empty?",
    ),
    (
        r"valid indices|used as indices|indices must be",
        "value_as_position",
        "An array's square brackets take a position, which is a whole number, or a mask. They "
        "cannot look up a value or a column's name.",
    ),
    (
        r"too many indices|invalid index to scalar",
        "too_many_positions",
        "There are more positions in the square brackets than the value has dimensions.",
    ),
    (
        r"(function|method|Dispatcher)' object is not subscriptable",
        "square_brackets_for_call",
        "Call a function with round brackets, not square brackets.",
    ),
    (
        r"TypeError.*'(builtin_function_or_)?method'",
        "method_not_called",
        "A method does its work only when you call it with round brackets, as in `.sum()`.",
    ),
    (
        r"ndarray' object is not callable",
        "round_brackets_for_index",
        "To pick from an array, use square brackets, not round ones.",
    ),
    (
        r"object is not callable",
        "value_called",
        "Round brackets straight after a value try to call it as a function. To use the value "
        "itself, leave them off, and to multiply, write `*`. A name that you gave a value no longer"
        " means a function.",
    ),
    (
        r"not iterable|has no len|unsized|not subscriptable",
        "single_value_as_array",
        "That is a single value, and this line treats it as an array or a list.",
    ),
    (
        r"to a scalar index.*\n.*[\w\]]\[",
        "list_for_array",
        "A list cannot pick many places at once, but an array can. Make one with `np.array`.",
    ),
    (
        r"float\d*' object cannot be interpreted as an integer|a single integer, got",
        "fraction_for_whole_number",
        "A whole number is needed here. `/` always gives a decimal, so divide with `//`, or use `round`.",
    ),
    (
        r"as an integer|to a scalar index|AxisError",
        "array_for_whole_number",
        "A single whole number is needed here, such as a length or an axis. `np.sum` and `np.mean` "
        "take their values as one array or list.",
    ),
    (
        r"to Python scalars",
        "array_for_number",
        "That takes one number, and got a whole array.",
    ),
    (
        r"ndarray' object has no attribute",
        "no_such_method",
        "That is a NumPy array, which has no such method. `np.sum(mask)` counts, `len` gives the "
        "length, and `.tolist()` makes a list.",
    ),
    (
        r"TypeError.*'list'",
        "list_for_array",
        "A list cannot do that, but an array can. Make one with `np.array`.",
    ),
]
_PYTHON = [
    (
        r"^SyntaxError: leading zeros",
        "decimal_comma",
        "Write a decimal with a point and not a comma, as in `0.075`.",
    ),
    (
        r"^SyntaxError",
        "syntax",
        "Python could not read that line. Check its capitals and brackets. Write signs as `*`, `/`, "
        "`>=` and `<=`, and a share as a decimal, with no `%`.",
    ),
    (
        r"^EndlessPrinting",
        "endless_loop",
        "Look for a loop that never ends. In a `while` loop, something must change the condition.",
    ),
    (
        r"values to unpack",
        "unpacking",
        "The names on the left of `=` are not as many as the values on its right. "
        "`train_test_split` gives two values for each table that it is given.",
    ),
    (
        r"'NoneType'",
        "nothing_returned",
        "A value here is `None`. That comes from a function with no `return`, or from a method "
        "called with `inplace=True`.",
    ),
    (
        r"^ImportError: cannot import",
        "not_in_library",
        "The library has no such name there. It is misspelt, or comes from an old version.",
    ),
    (r"^ModuleNotFoundError", "missing_module", "That library is misspelt, or is not installed."),
]
CAUSES = [*_SCIKIT_LEARN, *_PANDAS, *_PYTHON, *_NUMPY]


def likely_cause(error: str, line: str) -> Mistake | None:
    """`error` is its type and its message, on one line."""
    for pattern, name, text in CAUSES:
        if re.search(pattern, f"{error}\n{line}"):
            return Mistake(name, text)
    return None
