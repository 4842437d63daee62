"""The vowels check marks the claim, whatever form the model takes."""

import pickle

import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    RandomizedSearchCV,
    StratifiedKFold,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import course_utils as cu
import vowel_claims
from course_utils.exercises.tasks.vowels import SOUNDS, Evidence, recordings

KNOWN, NEW = recordings()
X, Y, SPEAKERS = KNOWN[SOUNDS], KNOWN["vowel"], KNOWN["speaker"]


def nearest():
    return KNeighborsClassifier(1)


def search(**more):
    return GridSearchCV(SVC(), {"C": [1, 3]}, **more)


def check(model, claim):
    return cu.check("vowels_claim", (model, claim))


def test_the_learner_has_none_of_the_new_speakers():
    assert pd.read_csv(cu.data_file("vowels")).equals(KNOWN)
    assert NEW["speaker"].nunique() == 5 and not set(NEW["speaker"]) & set(SPEAKERS)


@pytest.mark.parametrize("name", ["1-NN", "support vectors", "tree", "linear discriminant"])
def test_claims_by_speaker_pass_and_shuffled_or_low_ones_fail_with_the_reason(name):
    model = vowel_claims.MODELS[name]
    for way, claim in vowel_claims.claims(model, KNOWN, seeds=1):
        feedback = check(model, claim)
        if way.startswith("wrong"):
            reason = "knows their voices" if "shuffled" in way else "far too low"
            assert not feedback.passed and reason in feedback.message, way
        elif not way.endswith("once"):
            assert feedback.passed, way


def test_the_check_agrees_with_scikit_learn_on_the_new_speakers():
    theirs = nearest().fit(X, Y).score(NEW[SOUNDS], NEW["vowel"])
    assert Evidence(nearest(), SOUNDS, KNOWN, NEW).on_new == pytest.approx(theirs)
    assert f"It got {theirs:.0%}" in check(nearest(), 0.5).message


FORMS = {
    "fitted": lambda: SVC().fit(X, Y),
    "fitted on an array": lambda: SVC().fit(X.to_numpy(), Y),
    "fitted on the wrong answers": lambda: SVC().fit(X, Y[::-1]),
    "a search": search,
    "a search by group": lambda: search(cv=GroupKFold(3)),
    "a fitted search": lambda: search(cv=GroupKFold(3)).fit(X, Y, groups=SPEAKERS),
    "a search on listed folds": lambda: search(cv=list(GroupKFold(3).split(X, Y, SPEAKERS))),
    "a random search": lambda: RandomizedSearchCV(SVC(), {"C": [1, 3, 9]}, n_iter=2),
    "a search in a pipeline": lambda: make_pipeline(StandardScaler(), search(cv=GroupKFold(3))),
}


@pytest.mark.parametrize("form", FORMS)
def test_any_form_of_model_is_judged_alike_and_left_as_it_was(form):
    model = FORMS[form]()
    before = pickle.dumps(model)
    assert check(model, 0.57).passed and not check(model, 0.92).passed
    assert pickle.dumps(model) == before


def test_a_poor_model_passes_with_a_true_claim_only():
    assert check(DummyClassifier(), 1 / 11).passed and not check(DummyClassifier(), 0.4).passed
    one_sound = nearest().fit(X[["sound_9"]], Y)
    assert check(one_sound, 0.1).passed and not check(one_sound, 0.5).passed


def test_a_model_with_no_seed_gets_the_same_verdict_each_time():
    assert check(DecisionTreeClassifier(), 0.38) == check(DecisionTreeClassifier(), 0.38)


def test_a_high_claim_that_no_shuffle_explains_is_not_blamed_on_one():
    feedback = check(nearest(), 0.7)
    assert not feedback.passed and "shuffled" not in feedback.message


def test_a_result_on_the_training_rows_is_named():
    tree = DecisionTreeClassifier(random_state=0).fit(X, Y)
    assert "its own training rows" in check(tree, tree.score(X, Y)).message


def test_the_shuffled_figure_is_the_one_that_a_learner_would_find():
    model = vowel_claims.MODELS["logistic regression"]
    theirs = cross_val_score(model, X, Y, cv=StratifiedKFold(5, shuffle=True, random_state=0))
    assert f"gets about {theirs.mean():.0%}" in check(model, theirs.mean()).message


@pytest.mark.parametrize(
    ("model", "claim", "words"),
    [
        (nearest().fit(KNOWN.drop(columns="vowel"), Y), 0.5, "takes `speaker` as a feature"),
        (nearest().fit(KNOWN.drop(columns="speaker"), Y), 0.5, "takes `vowel` as a feature"),
        (nearest().fit(KNOWN.drop(columns="vowel").to_numpy(), Y), 0.5, "array of 10 columns"),
        (nearest().fit(X.assign(loud=1), Y), 0.5, "a column `loud`"),
        (KNeighborsClassifier(5000), 0.5, "stopped with `ValueError"),
        (FrozenEstimator(nearest().fit(X, Y)), 0.5, "frozen"),
        (LinearRegression(), 0.5, "must be a scikit-learn classifier"),
        (SVC, 0.5, "round brackets"),
        (nearest(), 50, "not a percentage"),
        (nearest(), float("nan"), "a share from 0 to 1"),
        (nearest(), "50%", "is text"),
        (nearest(), [0.4, 0.6], "holds 2 values"),
    ],
)
def test_what_cannot_be_judged_gets_a_message(model, claim, words):
    feedback = check(model, claim)
    assert feedback.status == "wrong" and words in feedback.message, feedback
