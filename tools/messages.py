"""The SMS Spam Collection, made fit for a classroom. NOTICE.md in the package's data gives the changes."""

import html
import re
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import CountVectorizer

SCREENED = Path(__file__).with_name("screened_messages.txt")
IN_THE_COLLECTION = {"real": 4827, "spam": 747}
ALIKE = 0.8  # the share of their runs of five characters that two near copies have in common

EMAIL = r"[\w.+-]+@ ?[\w-]+(?:\.[\w-]+)*\.(?:com|uk|net|org|edu|in)\b|info@\w+"
PATH = r"[\w./?=&%~:-]*[\w/]"
WEB = (
    rf"(?:https?:?//|\b(?:www|wap)\.) ?{PATH}(?:\. (?:\w+\. )?(?:tv|ac)/(?:{PATH})?)?"
    rf"|[\w.-]+\.(?:com|co\.uk|net|org|biz|tv|edu(?:\.sg)?)\b(?:/{PATH})?|\bsms\. ac/{PATH}"
)
PHONE = r"(?<![£$\d])(?:\d(?:[ .-]?\d){6,}|\d{5,}|80[07]7)"
POST = (
    r"(?:p\.? ?o\.? ?)?b(?:o?x) ?(?:cro)?\d\w*|suite ?\d+/\d|w1jhl"
    r"|(?<![a-z])[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}\b(?<![ap]m)"
)


def _parted(copy: pd.DataFrame) -> pd.DataFrame:
    """Eight rows of this copy have swallowed the rows after them."""
    rows: list[tuple[str, str]] = []
    for is_spam, text in zip(copy["spam"], copy["text"], strict=True):
        parts = ["spam" if is_spam else "ham", *re.split(r"\r?\n(ham|spam)\t", text)]
        rows += zip(parts[1::2], parts[::2], strict=True)
    table = pd.DataFrame(rows, columns=["text", "label"], index=range(1, len(rows) + 1))
    return table.replace({"label": {"ham": "real"}})


def _readable(text: str) -> str:
    """Some quotation marks are still bytes of Windows-1252."""
    text = re.sub("[\x91-\x97]", lambda mark: mark[0].encode("latin-1").decode("cp1252"), text)
    return " ".join(html.unescape(text).split())


def blanked(text: str) -> str:
    """With no number to ring and no address to visit, and with as many digits as before."""

    def zeros(found: re.Match[str]) -> str:
        return re.sub(r"\d", "0", found[0])

    def example(found: re.Match[str]) -> str:
        digits = "0" * sum(map(str.isdigit, found[0]))
        if "@" in found[0]:
            return f"name{digits}@example.com"
        return f"www.example.com/{digits}".removesuffix("/")

    text = re.sub(f"{EMAIL}|{WEB}", example, text, flags=re.IGNORECASE)
    return re.sub(POST, zeros, re.sub(PHONE, zeros, text), flags=re.IGNORECASE)


def families(texts: list[str]) -> np.ndarray:
    """A number for each text, which it shares with its near copies, and with theirs."""
    plain = [re.sub(r"\d+", "0", re.sub(r"[\W_]", "", text.lower())).center(5) for text in texts]
    runs = CountVectorizer(analyzer=lambda t: {t[n : n + 5] for n in range(len(t) - 4)})
    has = runs.fit_transform(plain)
    shared, sizes = (has @ has.T).tocoo(), np.ravel(has.sum(axis=1))
    shared.data = shared.data >= ALIKE * (sizes[shared.row] + sizes[shared.col] - shared.data)
    shared.eliminate_zeros()
    return np.asarray(connected_components(shared)[1])


def prepare(copy: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The learner's messages, and tomorrow's. Only the first of some near copies stays."""
    table = _parted(copy)
    if table["label"].value_counts().to_dict() != IN_THE_COLLECTION:
        raise ValueError("That is not the whole collection, so the screened rows would be others.")
    print(f"{table['text'].duplicated().sum()} exact repeats")
    table = table.drop_duplicates("text")
    table["text"] = [blanked(_readable(text)) for text in table["text"]]
    table["family"] = families(table["text"].tolist())
    screened = table.loc[np.array(re.sub("#.*", "", SCREENED.read_text()).split(), int)]
    unfit = table["family"].isin(screened["family"])
    kept = table[~unfit].drop_duplicates("family").drop(columns="family")
    print(f"{unfit.sum()} screened out, and {sum(~unfit) - len(kept)} near copies")
    tomorrow = kept.groupby("label").cumcount() % 5 == 4
    return kept[~tomorrow], kept[tomorrow]
