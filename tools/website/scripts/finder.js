// MiniSearch over the entries of search.py. It is a script of its own, which only the search page loads.

import MiniSearch from "minisearch";

const SMALL_WORDS = new Set("a an and are between difference do does how i in is of or the to versus vs what".split(" "));
const BOOST = { term: 6, others: 4, title: 2, heading: 4, text: 1, folded: 0.4 };

const tokenize = (text) => text.replace(/\bp[- ]value/gi, "pvalue").split(/[^\p{L}\p{N}_]+/u);
const singular = (word) => word.replace(/(?<=\w\w[^s])s$/, "");
const processTerm = (word) => (SMALL_WORDS.has(word.toLowerCase()) ? null : singular(word.toLowerCase()));
const wordsOf = (text) => tokenize(text).map(processTerm).filter(Boolean);

// First come the glossary's terms that the query names, then the sections that define them, and then the
// best section of each other page.
function find(entries, query) {
  const index = new MiniSearch({ fields: Object.keys(BOOST), tokenize, processTerm });
  index.addAll(entries.map((entry, id) => ({ ...entry, id })));
  const isKnown = (word) => index.search(word).length > 0;
  const fuzzy = (word) => (isKnown(word) || word.length < 4 ? false : word.length < 6 ? 1 : 2);
  const prefix = (word) => word.length > 2 && !isKnown(word);
  const boostDocument = (id) => (entries[id].link.startsWith("notebooks/") ? 2 : 1);
  const search = (options) => index.search(query, { boost: BOOST, boostDocument, fuzzy, prefix, ...options }).map(({ id, terms }) => ({ ...entries[id], terms }));
  const [found, size] = [search({ combineWith: "AND" }), wordsOf(query).length];

  // How many of the query's words a term's name takes up. Its own name counts for more than its others.
  const fit = ({ term, others, terms }) => {
    const named = (name) => (wordsOf(name).every((word) => terms.includes(word)) ? wordsOf(name).length : 0);
    return Math.max(named(term) && named(term) + 0.5, ...others.split(/[,;] /).map(named));
  };
  const glossary = search({ fields: ["term", "others"] }).filter((entry) => entry.term);
  const named = glossary.filter((entry) => fit(entry) >= size / 2).sort((a, b) => fit(b) - fit(a));
  const whole = named.filter((entry) => fit(entry) >= size);
  const defined = whole.length ? whole : size === 1 ? glossary.slice(0, 1) : named;

  const page = (entry) => entry.link.split("#")[0];
  const defining = ({ term, lesson, terms }) =>
    entries.filter((entry) => entry.link.startsWith(`notebooks/${lesson}_`) && entry.defines.split("|").some((bold) => `${wordsOf(bold)}` === `${wordsOf(term)}`)).map((entry) => ({ ...entry, terms }));
  const sections = [...defined.flatMap(defining), ...found.filter((entry) => !entry.term)];
  const best = sections.filter((entry) => sections.find((other) => page(other) === page(entry)) === entry);
  const related = found.filter((entry) => entry.term && !defined.some(({ link }) => link === entry.link));
  return [...defined, ...best, ...related.slice(0, 5)];
}

document.currentScript.exports = find;
