"""The picture with which each of lessons 06 to 15 opens. None may give away a guess or a project.

They are HTML with the few styles that JupyterLab allows in a text cell, so they follow the theme.
"""

from html import escape
from urllib.parse import quote

import numpy as np
from sklearn.datasets import load_digits

import course_utils as cu
from course_utils.display.messages import bubble
from course_utils.display.palette import CELLS, CLASSES, GREEN, GREY, PURPLE
from illustrations import framed

CARD = f"margin:0 6px 6px 0;padding:0.4em 0.8em;border:1px solid {GREY};border-radius:8px"


def _drawing(shapes: str, size: tuple[int, int], width: str, alt: str) -> str:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}">{shapes}</svg>'
    )
    source = f"data:image/svg+xml,{quote(svg, safe='=/:,')}"
    return f'<img alt="{alt}" style="width:100%;max-width:{width}" src="{source}">'


def _marked(name: str, colour: str) -> str:
    return f'<span style="color:{colour}" aria-hidden="true">■</span> {name}'


def words(*texts: str) -> str:
    style = f"display:inline-block;margin:0 6px 6px 0;padding:0.3em 0.8em;background:{GREY}26"
    spoken = f"{style};font-size:1.2em;border-radius:16px 16px 16px 2px"
    return framed(*(f'<span style="{spoken}">“{escape(text)}”</span>' for text in texts))


def voices(said: dict[str, str]) -> str:
    return framed(*(bubble(text, f"{who}:") for who, text in said.items()))


def scores() -> str:
    """Lesson 06's validation emails, piled by score."""
    spam = cu.load_spam()
    X, _, y, _ = cu.train_test_split(spam.X, spam.y, test_size=0.3, stratify=spam.y, random_state=0)
    X, X_val, y, y_val = cu.train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    found = cu.make_filter("logistic").fit(X, y).predict_proba(X_val)[:, 1]
    shapes = []
    for label, colour in enumerate([CLASSES["real"], CLASSES["spam"]]):
        counts, _ = np.histogram(found[y_val == label], 10, (0, 1))
        heights = [1 + int(count) // 8 for count in counts]
        bars = "".join(
            f"M{30 * n + 1} {34 - label * (height + 1)}h28v{height}h-28z"
            for n, height in enumerate(heights)
        )
        shapes.append(f'<path fill="{colour}" d="{bars}"/>')
    alt = "Most spam scores near 1 and most real email near 0, but each has some at every score."
    return framed(
        '<div style="max-width:32em">',
        f"<div>{_marked('spam', PURPLE)}, {_marked('real email', GREY)}</div>",
        _drawing("".join(shapes), (300, 92), "32em", alt),
        '<div><span style="float:right">score 1</span>score 0</div>',
        '<div style="text-align:center"><b>← Where does the line go? →</b></div></div>',
    )


def digits() -> str:
    shapes = []
    for ink, opacity in [(3, 0.35), (7, 0.5), (11, 1)]:
        images, rows, columns = np.nonzero(load_digits().images[20:30] >= ink)
        dots = zip(9 * images + columns, rows, strict=True)
        path = "".join(f"M{x},{y}h1v1h-1z" for x, y in dots)
        shapes.append(f'<path fill="{GREEN}" opacity="{opacity}" d="{path}"/>')
    alt = "The digits 0 to 9, written by hand, each as 8 by 8 dots."
    return framed(_drawing("".join(shapes), (89, 8), "36em", alt))


def banner() -> str:
    note = f'<div style="padding:0.2em 0.7em;background:{CELLS["fn"]}40"><b>70% likely to be spam</b></div>'
    email = (
        "<div><b>Subject:</b> Your invoice is ready</div><div>Please see the attached file.</div>"
    )
    return framed(f'<div style="max-width:22em;{CARD}">{note}{email}</div>')


def tally(right: int) -> str:
    """Of 100 emails."""
    marks = [("●", CELLS["tn"]) if n < right else ("✕", CELLS["fp"]) for n in range(100)]
    style = "display:inline-block;width:4.8%;text-align:center"
    icons = [f'<span style="{style};color:{colour}">{mark}</span>' for mark, colour in marks]
    rows = "".join(f"<div>{''.join(icons[n : n + 20])}</div>" for n in range(0, 100, 20))
    yes, no = (
        f'<span style="color:{colour}">{mark}</span>' for mark, colour in (marks[0], marks[-1])
    )
    return framed(
        f'<div style="max-width:24em;font-size:1.2em;line-height:1.2" aria-hidden="true">{rows}</div>',
        f"<div>100 test emails: {right} right ({yes}), and {100 - right} wrong ({no}).</div>",
    )


def race(shares: dict[str, float]) -> str:
    bars = [
        f'<div style="margin-top:0.5em">{name}: <b>{share:.1%}</b></div>'
        f'<div style="background:{GREY}26"><div style="width:{share:.1%};height:1.2em;background:{colour}"></div></div>'
        for (name, share), colour in zip(shares.items(), [GREEN, PURPLE], strict=True)
    ]
    return framed(*bars)


def claims(*texts: str) -> str:
    return framed(*(bubble(text, f"Report {n}.") for n, text in enumerate(texts, 1)))


def predictions() -> str:
    """The top of the sample file."""
    lines = cu.sample_file().read_text("utf-8").splitlines()[:4]
    rows = "".join(f"<div>{escape(line)}</div>" for line in [*lines, "…"])
    box = "display:inline-block;vertical-align:middle"
    return framed(
        f'<div style="{box};{CARD};font-family:monospace">{rows}</div>',
        f'<div style="{box};font-size:1.2em"><b>→ Use it, or not?</b></div>',
    )


def booking() -> str:
    note = f'<div style="padding:0.2em 0.7em;background:{CELLS["fn"]}40">This flight may well be late.</div>'
    flight = "<div><b>New York → Chicago</b></div><div>Friday, 18:30</div>"
    return framed(f'<div style="max-width:22em;{CARD}">{flight}{note}</div>')
