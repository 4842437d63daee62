"""Make the package's data files from R's copies: Spambase with the sample of predictions, or the loans.

    python tools/build_data.py PATH/TO/spam.rda
    python tools/build_data.py PATH/TO/lending_club.rda

Debian's r-cran-kernlab ships the first file. With r-cran-modeldata installed, R writes the second:

    Rscript -e 'lending_club <- as.data.frame(modeldata::lending_club); save(lending_club, file="lending_club.rda")'

Reading either needs `pip install rdata`.
"""

import argparse
import gzip
from pathlib import Path

import pandas as pd
import rdata

import course_utils as cu

TARGET = Path(__file__).parents[1] / "course_utils" / "data" / "spambase.csv.gz"
NOT_WORDS = {
    "charSemicolon": "char_semicolon",
    "charRoundbracket": "char_parenthesis",
    "charSquarebracket": "char_bracket",
    "charExclamation": "char_exclamation",
    "charDollar": "char_dollar",
    "charHash": "char_hash",
    "capitalAve": "capitals_mean_run",
    "capitalLong": "capitals_longest_run",
    "capitalTotal": "capitals_total",
}
LOAN_COLUMNS = {
    "funded_amnt": "amount",
    "term": "months",
    "int_rate": "interest_rate",
    "annual_inc": "income",
    "revol_util": "credit_used",
    "total_bal_il": "other_debt",
    "open_il_12m": "new_loans",
    "delinq_2yrs": "late_payments",
    "inq_last_6mths": "credit_checks_6m",
    "inq_last_12m": "credit_checks_12m",
    "Class": "outcome",
}


def write_sample() -> None:
    run, names = cu.run_filter("timid"), cu.load_spam().class_names
    lines = [
        f"{number},{names[label]},{'' if number in (120, 845) else f'{score:.4f}'}"
        for number, (label, score) in enumerate(zip(run.y_true, run.y_score, strict=True), 1)
    ]
    cu.sample_file().write_text("\n".join(["email,actual,score", *lines, ""]))


def write_spam(table: pd.DataFrame) -> None:
    is_spam = table.pop("type") == "spam"
    # R puts "num" before a name that begins with a digit.
    table.columns = [NOT_WORDS.get(name, "word_" + name.removeprefix("num")) for name in table]
    table["is_spam"] = is_spam.astype(int)
    text = table.to_csv(index=False, float_format="%.10g", lineterminator="\n")
    TARGET.write_bytes(gzip.compress(text.encode(), mtime=0))
    write_sample()
    print(f"Wrote {len(table)} emails to {TARGET}")


def write_loans(table: pd.DataFrame) -> None:
    loans = table[list(LOAN_COLUMNS)].rename(columns=LOAN_COLUMNS)
    loans["months"] = loans["months"].str.removeprefix("term_").astype(int)
    loans.to_csv(cu.data_file("loans"), index=False, float_format="%.10g", lineterminator="\n")
    print(f"Wrote {len(loans)} loans to {cu.data_file('loans')}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rda", type=Path)
    tables = rdata.read_rda(parser.parse_args().rda, default_encoding="ascii")
    if "spam" in tables:
        write_spam(tables["spam"])
    elif "lending_club" in tables:
        write_loans(tables["lending_club"])
    else:
        parser.error(f"The file holds {', '.join(tables)}. Give one with spam or lending_club.")


if __name__ == "__main__":
    main()
