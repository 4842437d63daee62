"""Lesson 15: the final test."""

from ..checking.exams import Exam
from ..checking.lesson import Lesson
from ..checking.quizzes import Option, Question

QUESTIONS = [
    Question(
        "A bank's system flags 200 payments as fraud, and 50 of them really are. It misses "
        "another 30 frauds. You phone the owner of a flagged payment. What is the chance that "
        "it is fraud?",
        Option("50 in 80"),
        Option(
            "50 in 200",
            "You are asking about the flagged payments alone, which is precision. 50 in 80 is the "
            "recall.",
            right=True,
        ),
        Option("80 in 200"),
        Option("Cannot tell without the number of all payments"),
        reread="03_precision_recall_f1#Can you trust a flag?",
    ),
    Question(
        "A model is trained on 5,000 chest X-rays, and then labels 99.8% of those same X-rays "
        "correctly. How will it do on next month's patients?",
        Option("About as well, since 5,000 cases are plenty"),
        Option("Badly, since such a result proves that it memorised"),
        Option("A little worse, at about 95%"),
        Option(
            "Cannot tell from this result",
            "A good model and a useless one can both get their training cases right. Only new cases "
            "tell them apart.",
            right=True,
        ),
        reread="01_train_test_split#Keep some messages aside",
    ),
    Question(
        "A hospital wants to predict, when a patient arrives, who will need intensive care. A "
        "model gets an AUC of 0.98 on new patients from a later year. Its features are age, "
        "pulse on arrival, and the length of this hospital stay. What is wrong?",
        Option(
            "One of the features is not known in time",
            "The length of the stay is known only when the patient leaves. That is target leakage, "
            "and no split reveals it.",
            right=True,
        ),
        Option("The test patients should be from the same year"),
        Option("Three features are too few for a fair test"),
        Option("Nothing: the evaluation is sound"),
        reread="11_find_the_flaw#A leak that no split can stop",
    ),
    Question(
        "One part in 100 from a factory is faulty. A camera system, tested on 10,000 new parts, "
        "is 98.5% accurate. What do you know?",
        Option("It finds about 98.5% of the faulty parts"),
        Option("Its alarms are right about 98.5% of the time"),
        Option(
            "It makes more errors than passing every part",
            "Passing every part is 99% accurate. The system may still be useful if it catches "
            "faults, but its accuracy does not show that.",
            right=True,
        ),
        Option("Nothing: you cannot tell anything from this"),
        reread="04_spam_imbalance#The rival",
    ),
    Question(
        "An insurer trains a fraud model on its 2021 claims, and picks a threshold on its 2022 "
        "claims. It then tests once on 2023, using only facts from the day of each claim. It "
        "reports the cost with an interval, beside that of its old rule. What is wrong?",
        Option("The three years should have been shuffled together"),
        Option("The threshold should have been picked on 2023"),
        Option("Accuracy should have been reported, not cost"),
        Option(
            "Nothing: the evaluation is sound",
            "One set trained, another chose, and a later one judged, once. There is a baseline and "
            "an interval too.",
            right=True,
        ),
        reread="06_choosing_a_threshold#Report once",
    ),
    Question(
        "A forum's filter hides a post when its score for abuse is 0.8 or more. The forum "
        "changes that to 0.5. On the same posts, what is certain?",
        Option("Its precision cannot fall"),
        Option(
            "Its recall cannot fall",
            "Every post that was hidden is still hidden, so no catch is lost. Precision and "
            "accuracy can go either way, and the AUC uses no threshold.",
            right=True,
        ),
        Option("Its accuracy will rise"),
        Option("Its AUC will change"),
        reread="05_roc_threshold#Move the threshold",
    ),
    Question(
        "A team writes 60 prompts that ask a language model to sort complaints. It tries them "
        "all on the same 150 labelled complaints, and the best gets 91%. What should it expect "
        "from that prompt on new complaints?",
        Option(
            "Probably less than 91%",
            "The winner of 60 is partly the luckiest on those 150. Choosing uses up a test set, "
            "just as training does.",
            right=True,
        ),
        Option("About 91%, since no model was trained"),
        Option("Probably more than 91%"),
        Option("Cannot tell whether more or less is likelier"),
        reread="11_find_the_flaw#Back to the contest",
    ),
    Question(
        "A disease affects 1 person in 100. A test finds 90% of those who have it, and wrongly "
        "flags 5% of those who do not. Of the people that it flags, about how many are ill?",
        Option("90%"),
        Option("95%"),
        Option(
            "15%",
            "Of 10,000 people, it flags 90 of the 100 who are ill, and 495 of the 9,900 who are "
            "not. 90 of 585 is 15%.",
            right=True,
        ),
        Option("Cannot tell without the number tested"),
        reread="04_spam_imbalance#The same filter at the office",
    ),
    Question(
        "A skin app has 8,000 photographs from 400 patients, 20 of each patient's mole. They "
        "are shuffled and split, and the model is 97% accurate on the test part. The app is for "
        "new users. What is wrong?",
        Option(
            "The test part has the same moles as the training part",
            "The model can recognise a mole that it has seen, which will not help a new user. Keep "
            "each patient on one side.",
            right=True,
        ),
        Option("The photographs should have been kept in their first order"),
        Option("With 8,000 photographs, a split was not needed at all"),
        Option("Nothing: the evaluation is sound"),
        reread="14_project_vowels#Hand it over",
    ),
    Question(
        "A model that ranks customers by their risk of leaving has an AUC of 0.8. What does "
        "that mean?",
        Option("It is right about 80% of the customers, at the best threshold"),
        Option("Of the customers that it flags, 80% will go on to leave"),
        Option(
            "A leaver outranks a stayer in 80% of such pairs",
            "The AUC is about the ranking of pairs. Accuracy, precision and recall each need a "
            "threshold.",
            right=True,
        ),
        Option("It catches 80% of the leavers"),
        reread="05_roc_threshold#The area under the curve",
    ),
    Question(
        "A test set has 50,000 payments, of which 10 are fraud. A detector catches 9 of them. "
        "What can you say about its recall in use?",
        Option("It is very near 90%, as the test set is large"),
        Option(
            "It could be from about 55% to almost 100%",
            "Recall rests on the 10 frauds alone. The other payments do not narrow its interval, "
            "though 9 of 10 does rule out a very low recall.",
            right=True,
        ),
        Option("It is at least 90%"),
        Option("Cannot tell anything about it at all"),
        reread="09_uncertainty#How many emails are enough?",
    ),
    Question(
        "A moderation system reads 1,000 posts, of which 80 are abusive. It removes 100 posts, "
        "and 60 of those are abusive. With abuse as the positive class, how many false "
        "negatives are there?",
        Option("40"),
        Option("60"),
        Option("Cannot tell"),
        Option(
            "20",
            "A false negative is an abusive post that stays up: 80 minus 60. The 40 harmless posts "
            "that were removed are false positives.",
            right=True,
        ),
        reread="02_confusion_matrix#Four things can happen",
    ),
    Question(
        "Two translation checkers, both finished beforehand, judge the same 4,000 new "
        "sentences, picked at random. All errors cost the same. A is more accurate by 3 points, "
        "with a 95% interval for the gap of 2 to 4. The report says that A is better on such "
        "sentences. What is wrong?",
        Option("Each checker needed its own set of sentences"),
        Option("A gap of under 5 points is always luck"),
        Option(
            "Nothing: the evaluation is sound",
            "The same cases are the best way to compare two models, and the whole interval lies "
            "above 0.",
            right=True,
        ),
        Option("Cannot tell without seeing their training results"),
        reread="10_comparing_models#Only the disagreements matter",
    ),
    Question(
        "A shop wants to predict which products will sell out next week. It shuffles three "
        "years of daily records into five folds, and gets an AUC of 0.9. The date is among the "
        "features. What is wrong?",
        Option("Five folds are far too few for three years of daily records"),
        Option(
            "The model has seen later days than those in its test",
            "In use, the model will know only the past. Train on earlier weeks, and test on later "
            "ones.",
            right=True,
        ),
        Option("AUC cannot be used when the cases have dates"),
        Option("Nothing: the evaluation is sound"),
        reread="13_project_flights#Step 2. Check the test",
    ),
    Question(
        "A system sorts letters into 12 departments, with an accuracy of 95% on a large test "
        "set. Legal threats are 1% of the letters. How many of them reach the right department?",
        Option("About 95% of them"),
        Option("At least 80% of them"),
        Option("Almost none of them"),
        Option(
            "Cannot tell from this result",
            "It could miss every legal threat, or none, and still be 95% accurate. Ask for the "
            "recall of each class.",
            right=True,
        ),
        reread="07_many_classes#Three ways to average",
    ),
    Question(
        "A weather model has an excellent AUC. On the 500 days when it gave rain a probability "
        "of about 0.9, it rained on 300. What follows?",
        Option(
            "Its 0.9 is too high, even if it ranks days well",
            "A calibrated 0.9 would mean about 450 wet days. The AUC looks only at the order of the "
            "scores, so it cannot see this fault.",
            right=True,
        ),
        Option("The AUC must have been worked out wrongly"),
        Option("Nothing: a gap like that is often just luck"),
        Option("Cannot tell anything until a threshold is set"),
        reread="08_calibration#Testing a probability",
    ),
    Question(
        "Researchers measure 20,000 genes in 80 patients. Using all 80, they pick the 30 genes "
        "that best match the diagnosis. Then they cross-validate a model on those genes, and "
        "get 95%. What is wrong?",
        Option("They should have kept many more than 30 genes"),
        Option(
            "The test folds helped to pick the genes",
            "Among 20,000 genes, some match any 80 labels by luck. Pick the genes inside each "
            "training fold, with a pipeline.",
            right=True,
        ),
        Option("They should have reported the training accuracy"),
        Option("Nothing: the evaluation is sound"),
        reread="11_find_the_flaw#Back to the twenty best features",
    ),
    Question(
        "A language model judges whether a chatbot's answers are unsafe. On 1,000 answers, it "
        "agrees with human experts 92% of the time. The experts found 100 unsafe answers, and "
        "the judge flagged 25 of those. Can it replace the experts in finding unsafe answers?",
        Option("Yes: 92% agreement is far above chance"),
        Option("Yes: most of its flags are right"),
        Option("Cannot tell without its AUC"),
        Option(
            "No: it misses three in every four of them",
            "Its recall is 25%. Calling everything safe would already agree with the experts 90% of "
            "the time.",
            right=True,
        ),
        reread="04_spam_imbalance#One rate for each class",
    ),
    Question(
        "On 120 scans, a new model and an old one disagree 15 times, and the new one wins 10 of "
        "those. The p-value is 0.3. What does that show?",
        Option("The two models are equally accurate"),
        Option("The new model is better, with a 70% chance"),
        Option(
            "Luck could easily give a lead like this",
            "Equal models would give so uneven a result 3 times in 10. That does not show that they "
            "are equal: the test is too small to say.",
            right=True,
        ),
        Option("The old model is the better one"),
        reread="10_comparing_models#What a p-value does not say",
    ),
    Question(
        "A finished model detects a spoken command. It is tested once, on 600 new people, in "
        "the rooms and on the phones where it will be used. The report gives misses and false "
        "alarms for each accent, with intervals, and warns that one accent is served badly. "
        "What is wrong with the evaluation?",
        Option(
            "Nothing: the evaluation is sound",
            "The test is like the use, and it looks inside the average. An evaluation that finds a "
            "weakness has done its job.",
            right=True,
        ),
        Option("The model is weak for one accent, so the test is not valid"),
        Option("One overall number would have been more honest"),
        Option("The test should have used the people that it trained on"),
        reread="11_find_the_flaw#Back to the promise",
    ),
]

EXERCISES = [
    Exam(
        id="final_test",
        questions=QUESTIONS,
        hints=[
            "For a question about numbers, draw the four boxes of the confusion matrix, and fill "
            "in what you know.",
            "For a question about an evaluation, ask how the model will be used. Was the test like "
            "that? Did the test cases help to choose anything?",
        ],
    ),
]

LESSON = Lesson(
    part="Part III: on your own",
    question="Can you judge 20 cases from other fields?",
    exercises=EXERCISES,
)
