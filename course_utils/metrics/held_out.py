"""What choosing the cheapest threshold costs, on cases that had no part in the choice."""

import numpy as np

from .counts import Counts
from .curves import Ranking, cheapest

FOLDS, SMALL, REPEATS = 10, 20_000, 20


def held_out_counts(ranked: Ranking, fp_cost: float, fn_cost: float) -> Counts:
    """Each tenth of the cases is judged at the threshold that the other nine tenths chose.

    So every positive is used, however few there are. A small set is dealt several times, and its
    counts are the mean. The scores are dealt in their sorted order, so that of the rows is no matter.
    """
    positives, negatives = len(ranked.positives), len(ranked.negatives)
    scores = np.concatenate([ranked.positives, ranked.negatives])
    is_positive = np.arange(len(scores)) < positives
    random, repeats = np.random.RandomState(0), REPEATS if len(scores) < SMALL else 1
    tp = fp = 0
    for _ in range(repeats):
        folds = np.concatenate([random.permutation(n) % FOLDS for n in (positives, negatives)])
        for fold in range(FOLDS):
            chooses = folds != fold
            threshold = cheapest(Ranking(is_positive[chooses], scores[chooses]), fp_cost, fn_cost)
            flagged = ~chooses & (scores >= threshold)
            tp += int(np.sum(flagged & is_positive))
            fp += int(np.sum(flagged & ~is_positive))
    caught, alarms = tp / repeats, fp / repeats
    return Counts(tp=caught, fp=alarms, fn=positives - caught, tn=negatives - alarms)
