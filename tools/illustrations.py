"""Pictures that a lesson shows before any cell is run. They are HTML, so they follow the theme.

A message is named by its first words, and must be in the data.
"""

import course_utils as cu
from course_utils.data.files import TOMORROW
from course_utils.data.messages import Messages, read_messages
from course_utils.data.reviews import sentences
from course_utils.display import palette
from course_utils.display.messages import bubble
from course_utils.display.tables import NO_MATHS
from course_utils.lessons.reviews import TWENTY


def found(beginning: str) -> Messages:
    messages = cu.load_messages()
    named = messages[[text.startswith(beginning) for text in messages.texts]]
    if len(named) != 1:
        raise ValueError(f"{len(named)} messages begin with {beginning!r}. Name exactly one.")
    return named


def framed(*parts: str) -> str:
    return f'<div {NO_MATHS} style="max-width:44em">{"".join(parts)}</div>'


def thread(*beginnings: str) -> str:
    """With no labels."""
    return framed(*(bubble(found(each).texts[0], f"{n}.") for n, each in enumerate(beginnings, 1)))


def _judged(message: Messages, is_flagged: bool, note: str = "") -> str:
    cell = [["tn", "fp"], ["fn", "tp"]][int(message.is_spam[0])][is_flagged]
    label = "spam" if message.is_spam[0] else "real"
    return bubble(message.texts[0], note + label, palette.CELLS[cell])


def folders(inbox: list[str], spam_folder: list[str]) -> str:
    """Our filter must really put each message there."""
    ours, boxes = cu.train_filter(cu.load_messages().split()[0]), []
    for is_flagged, name, beginnings in [
        (False, "Inbox", inbox),
        (True, "Spam folder", spam_folder),
    ]:
        messages = [*map(found, beginnings)]
        if any(ours.flags(each)[0] != is_flagged for each in messages):
            raise ValueError(f"Our filter does not put all of these into the {name}: {beginnings}")
        boxes.append(
            '<div style="display:inline-block;vertical-align:top;width:17.5em;max-width:88%;'
            'margin:0 6px 6px 0;padding:0.3em 0.6em;border:1px solid #888888;border-radius:8px">'
            f"<b>{name}</b>{''.join(_judged(each, is_flagged) for each in messages)}</div>"
        )
    return framed(*boxes)


def ranked(*beginnings: str) -> str:
    """By our filter's score, with a line at 0.5."""
    ours = cu.train_filter(cu.load_messages().split()[0])
    scored = [(float(ours.scores(each)[0]), each) for each in map(found, beginnings)]
    scored.sort(key=lambda pair: -pair[0])
    rows = [_judged(each, score >= 0.5, f"{score:.2f}, ") for score, each in scored]
    line = '<div style="border-bottom:2px solid #888888;text-align:right">↑ flagged</div>'
    rows.insert(sum(score >= 0.5 for score, _ in scored), line)
    return framed(*rows)


def hundred(*spam: int) -> str:
    """100 messages, with spam at those places."""

    def icon(mark: str, name: str) -> str:
        style = f"display:inline-block;width:4.8%;text-align:center;color:{palette.CLASSES[name]}"
        return f'<span style="{style}">{mark}</span>'

    icons = [icon("■", "spam") if n in spam else icon("○", "real") for n in range(100)]
    rows = "".join(f"<div>{''.join(icons[n : n + 20])}</div>" for n in range(0, 100, 20))
    square = f'<span style="color:{palette.CLASSES["spam"]}">■</span>'
    return framed(
        f'<div style="max-width:24em;font-size:1.2em;line-height:1.2" aria-hidden="true">{rows}</div>',
        f"<div>100 messages: {len(spam)} are spam ({square}), and {100 - len(spam)} are real (○).</div>",
    )


def parts() -> str:
    """The messages, cut into three. A bar's length is its share."""
    train, validation = cu.load_messages().split()
    rows = [
        ("Training set", len(train), "The model learns from them.", palette.GREY),
        ("Validation set", len(validation), "We look, and choose.", palette.GREEN),
        ("Test set", len(read_messages(TOMORROW)), "Sealed, for one last look.", palette.PURPLE),
    ]
    whole, start, bars = sum(row[1] for row in rows), 0, []
    for name, size, job, colour in rows:
        bar = f"margin-left:{100 * start // whole}%;width:{100 * size // whole}%;height:1.2em"
        bars.append(
            f'<div style="margin-top:0.5em"><b>{name}</b>: {size:,} messages. {job}</div>'
            f'<div style="background:{palette.GREY}26"><div style="{bar};background:{colour}"></div></div>'
        )
        start += size
    return framed(*bars)


def twenty() -> str:
    """The sentences that the learner labels, with no votes."""
    return framed(*(bubble(text, f"{n}.") for n, text in enumerate(TWENTY, 1)))


def verdicts(*texts: str) -> str:
    """Sentences of reviews, each with the language model's answer."""
    rated, rows = sentences(), []
    for text in texts:
        [score] = rated.scores[rated.texts == text]
        said, colour = ("negative", palette.PURPLE) if score >= 0.5 else ("positive", palette.GREY)
        rows.append(bubble(text, "", colour, f"<div>The model says: <b>{said}</b></div>"))
    return framed(*rows)
