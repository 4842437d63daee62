import re

import numpy as np
import pandas as pd
import pytest

import course_utils as cu
import messages as tool
from course_utils.data.files import TOMORROW
from course_utils.data.messages import read_messages

OURS, SEALED = cu.load_messages(), read_messages(TOMORROW)
TEXTS = [*OURS.texts, *SEALED.texts]


def test_pandas_reads_the_same_messages_and_both_files_are_small():
    table = pd.read_csv(cu.data_file("messages"))
    assert list(table) == ["text", "label"] and set(table["label"]) == {"spam", "real"}
    assert table["text"].tolist() == OURS.texts.tolist()
    assert cu.data_file("messages").stat().st_size + TOMORROW.stat().st_size < 500_000


def test_no_message_has_a_near_copy_anywhere_so_no_split_can_part_two():
    assert len(set(tool.families(TEXTS))) == len(TEXTS)
    spam = "You have WON a guaranteed £1000 cash or a £2000 prize. To claim yr prize call {} now"
    assert len(set(tool.families([spam.format(123), spam.format(98765) + "!", "Lunch?"]))) == 2


def test_no_number_address_entity_or_coarse_word_is_left():
    left = r"(?<![£$\d])[1-9]\d{4}|www\.(?!example)|\w@ ?(?!example)\w+\.(com|uk|edu)|&(lt|gt|amp);"
    coarse = r"fuck|\bshit|\bsex|porn|bitch|horny|\bweed\b"
    assert [text for text in TEXTS if re.search(f"{left}|{coarse}", text, re.IGNORECASE)] == []


@pytest.mark.parametrize(
    ("text", "blanked"),
    [
        ("Win £50000! Ring 0800 542-0825 at 4", "Win £50000! Ring 0000 000-0000 at 4"),
        ("see www.win4u.biz/a1 or jo9@ mail.com", "see www.example.com/00 or name0@example.com"),
        ("PO Box 114, LS15 8DB by 10pm", "PO Box 000, LS00 0DB by 10pm"),
    ],
)
def test_blanking_keeps_the_count_of_digits(text, blanked):
    assert tool.blanked(text) == blanked


def test_a_feature_is_a_whole_word():
    texts = np.array(["I won't call2day", "You WON! Texting is freedom!"], object)
    assert type(OURS)(texts, np.array([False, True])).rows.tolist() == [
        [16, 1, 0, 0, 1, 0, 0],
        [28, 5, 2, 0, 0, 0, 1],
    ]


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_our_filter_is_scikit_learns(seed):
    train, validation = OURS.split(seed=seed)
    peer = cu.make_filter().set_params(logisticregression__tol=1e-9).fit(train.rows, train.is_spam)
    wanted = peer.predict_proba(validation.rows)[:, 1]
    assert np.allclose(cu.train_filter(train).scores(validation), wanted, atol=1e-5)
    assert not set(train.texts) & set(validation.texts)


def test_messages_show_as_text_and_bad_input_is_explained():
    odd = type(OURS)(np.array(["<b>$a$</b>"], object), np.array([True]))
    assert "<b>$" not in odd._repr_html_() + cu.show_messages(odd, {"<b>$": ["<b>$"]})._repr_html_()
    with pytest.raises(ValueError, match="the course's messages"):
        cu.train_filter(OURS.rows)
    with pytest.raises(ValueError, match="both spam and real"):
        cu.train_filter(OURS[OURS.is_spam])
    with pytest.raises(ValueError, match="lengths differ"):
        cu.show_messages(OURS[:2], {"score": [0.5]})
