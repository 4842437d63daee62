"""Search, and the links that lead from a guide to a lesson."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect


def results(page, query):
    page.goto(f"search.html?q={quote(query)}")
    page.locator("#search-results > p").wait_for()
    return page.locator("#search-results a")


@pytest.mark.parametrize(
    ("query", "term"),
    [
        ("p-value", "p-value"),
        ("P values", "p-value"),
        ("sensitivity", "recall"),
        ("Brier", "Brier score"),
        ("precison", "precision"),
    ],
)
def test_a_terms_entry_comes_first_and_opens_at_that_entry(page, query, term):
    page.set_viewport_size({"width": 360, "height": 740})
    results(page, query).first.click()
    expect(page.locator("tr:target strong")).to_have_text(term)
    expect(page.locator("tr:target")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("query", ["F1 score", "precision vs recall", "precison"])
def test_the_first_lesson_found_is_the_one_that_teaches_it(page, query):
    found = results(page, query).evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert next(link for link in found if "glossary" not in link).startswith("notebooks/03_")


def test_a_result_gives_no_answer_away_and_a_query_stays_text(page):
    expect(results(page, "rival never flags office")).to_have_count(1)
    assert "That makes it right about" not in page.locator("article").inner_text()
    expect(results(page, "<img src=x> (*")).to_have_count(0)
    expect(page.locator("#search-results")).to_contain_text("<img src=x> (*")


@pytest.mark.parametrize("guide", ["glossary", "which-metric", "report", "reference"])
def test_lesson_numbers_are_links(page, guide):
    page.goto(f"docs/{guide}.html")
    links = page.locator("article a[href*='notebooks/']")
    pairs = links.evaluate_all("all => all.map(a => [a.textContent, a.pathname.split('/').pop()])")
    assert pairs and all(file.startswith(number) for number, file in pairs if number.isdigit())
    links.evaluate_all("all => all.forEach(a => a.remove())")
    assert not re.search(r"[Ll]essons? \d\d", page.locator("article").inner_text())
    column = page.locator("table:has(th:last-child:has-text('Lesson')) td:last-child")
    assert not re.search(r"\d", "".join(column.all_text_contents()))
