"""Sentences of product reviews, their ratings, and a language model's scores for them.

NOTICE.md in the package's data gives the changes.
"""

import io
import json
import re
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd

from messages import EMAIL, WEB

SCREENED = Path(__file__).with_name("screened_reviews.txt")
MODEL = "google/flan-t5-base"
# A prompt, and then the answers that the model may give. The first of them means a complaint.
PROMPTS = {
    "score_1": ("Review: {}\nIs this review positive or negative?", ["negative", "positive"]),
    "score_2": ("Review: {}\nIs this a complaint? Answer yes or no.", ["yes", "no"]),
    "score_3": (
        "Review: {}\nIs this review positive, negative or neutral?",
        ["negative", "positive", "neutral"],
    ),
}
FIRST_REVIEW = {1: "dvd player", 99: "camera", 176: "phone", 216: "music player"}
BATCH = 32


def _rated(archive: Path) -> pd.DataFrame:
    """The two files are not in the same order, so they are joined by the sentence's id."""
    with tarfile.open(archive) as files:

        def read(name: str, columns: list[str]) -> pd.DataFrame:
            file = files.extractfile(f"hutto_ICWSM_2014/amazonReviewSnippets_{name}.txt")
            assert file
            return pd.read_csv(io.BytesIO(file.read()), sep="\t", quoting=3, names=columns)

        texts = read("GroundTruth", ["id", "mean", "text"])
        ratings = read("anonDataRatings", ["id", "mean", "spread", "ratings"])
    return texts.merge(ratings, on=["id", "mean"], validate="one_to_one")


def _blanked(text: str) -> str:
    text = re.sub(EMAIL, "name@example.com", " ".join(text.split()))
    return re.sub(f"(?<![@\\w])(?:{WEB})", "www.example.com", text)


def scores(texts: list[str], prompt: str, answers: list[str]) -> np.ndarray:
    """Of the probability that the model gives these answers, the share that goes to the first."""
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()
    words = [tokenizer(answer).input_ids[0] for answer in answers]
    found, by_length = np.zeros(len(texts)), np.argsort([len(text) for text in texts])
    for rows in np.array_split(by_length, len(texts) // BATCH + 1):
        asked = tokenizer(
            [prompt.format(texts[n]) for n in rows], padding=True, return_tensors="pt"
        )
        start = torch.full((len(rows), 1), model.config.decoder_start_token_id)
        with torch.inference_mode():
            logits = model(**asked, decoder_input_ids=start).logits[:, 0, words]
        found[rows] = logits.softmax(1)[:, 0].numpy()
    return found.round(3)


def judged(archive: Path) -> pd.DataFrame:
    source = _rated(archive).set_index("id")
    review = source.index.str.split("_").str[0].astype(int)
    table = pd.DataFrame({"review": review}, index=source.index)
    table["product"] = [FIRST_REVIEW[max(n for n in FIRST_REVIEW if n <= each)] for each in review]
    table["text"] = source["text"].map(_blanked)
    table[[f"rating_{n}" for n in range(1, 21)]] = list(source["ratings"].map(json.loads))
    for name, (prompt, answers) in PROMPTS.items():
        table[name] = scores(table["text"].tolist(), prompt, answers)
        print(f"Asked for {name}", flush=True)
    return table


def screened(table: pd.DataFrame) -> pd.DataFrame:
    """Without the unfit sentences, those with no word, and repeats. Reviews count from 0."""
    kept = table.drop(re.sub("#.*", "", SCREENED.read_text()).split())
    kept = kept[kept["text"].str.contains("[a-z]")].drop_duplicates("text")
    return kept.assign(review=pd.factorize(kept["review"])[0])
