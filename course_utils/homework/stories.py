"""What the cases are. Either class can be a learner's positive one, so each has its own job."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    positive: str
    negative: str
    text: str


def _both(opening: str, **jobs: str) -> tuple[Setting, Setting]:
    """The rarer class comes first."""
    (rare, first), (common, second) = jobs.items()
    return Setting(rare, common, f"{opening} {first}"), Setting(common, rare, f"{opening} {second}")


def own(rare: str, common: str) -> tuple[Setting, Setting]:
    text = "Your teacher will tell you what the cases are, and what happens to one that is flagged."
    return Setting(rare, common, text), Setting(common, rare, text)


EVERYDAY = [
    _both(
        "A shop buys used phones, and a model scores each one from a quick automatic test.",
        faulty="A flagged phone goes to a technician, which takes twenty minutes. The others are "
        "sold. Today the shop sells them all unchecked.",
        good="A flagged phone is sold at once. The others go to a technician, which takes twenty "
        "minutes. Today the technician sees them all.",
    ),
    _both(
        "A farm packs apples, and a model scores each one from a photograph.",
        bruised="A flagged apple is made into juice, for a low price. The others go to the shops. "
        "Today they all go to the shops.",
        perfect="A flagged apple goes into a gift box, for a high price. The others are made into "
        "juice. Today they are all made into juice.",
    ),
    _both(
        "A company gets requests for help at night, and a model scores each one from its text.",
        urgent="A flagged request wakes an engineer. The others wait for the morning. Today they "
        "all wait.",
        routine="A flagged request gets an automatic reply, and waits for the morning. The others "
        "wake an engineer. Today they all wake an engineer.",
    ),
    _both(
        "Cameras in a forest take a photograph whenever something moves, and a model scores each one.",
        animal="A flagged photograph is sent to a biologist at once. The others are stored, and "
        "nobody looks at them. Today they are all stored.",
        empty="A flagged photograph is deleted. The others are sent to a biologist. Today the "
        "biologist looks at them all.",
    ),
]
PAYMENTS = [
    _both(
        "A bank has been offered two models, a and b, which score card payments.",
        fraud="You work in the fraud team. A flagged payment is stopped, and the customer is "
        "phoned. The others go through.",
        honest="You run the fast lane, for a shop that thieves often use. A flagged payment goes "
        "through at once. The others wait for a person to check them.",
    )
]
