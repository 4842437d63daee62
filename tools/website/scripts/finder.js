// MiniSearch over the entries of search.py. It is a script of its own, which only the search page loads.

import MiniSearch from "minisearch";

const SMALL_WORDS = new Set("a an and are between difference do does how i in is of or the to versus vs what".split(" "));
const BOOST = { term: 6, others: 4, title: 2, heading: 4, text: 1, folded: 0.4 };

const tokenize = (text) => text.replace(/\bp[- ]value/gi, "pvalue").split(/[^\p{L}\p{N}_]+/u);
const singular = (word) => word.replace(/(?<=\w\w[^s])s$/, "");
const processTerm = (word) => (SMALL_WORDS.has(word.toLowerCase()) ? null : singular(word.toLowerCase()));
const plain = (text) => tokenize(text).map(processTerm).filter(Boolean).join(" ");

// The glossary's entry for just those words comes first. Then comes the best section of each page.
function find(entries, query) {
  const index = new MiniSearch({ fields: Object.keys(BOOST), tokenize, processTerm });
  index.addAll(entries.map((entry, id) => ({ ...entry, id })));
  const boostDocument = (id) => (entries[id].link.startsWith("notebooks/") ? 2 : 1);
  const options = { boost: BOOST, boostDocument, combineWith: "AND" };
  const isKnown = (word) => index.search(word).length > 0;
  const fuzzy = (word) => (isKnown(word) || word.length < 4 ? false : word.length < 6 ? 1 : 2);
  const found = index.search(query, { ...options, fuzzy, prefix: (word) => word.length > 2 && !isKnown(word) }).map(({ id, terms }) => ({ ...entries[id], terms }));
  const rank = ({ term, others, terms }) => [term, ...others.split(/[,;] /)].findIndex((name) => plain(name).split(" ").sort().join() === [...terms].sort().join());
  const defined = found.filter((entry) => entry.term && rank(entry) >= 0).sort((a, b) => Math.sign(rank(a)) - Math.sign(rank(b)));
  const page = (entry) => entry.link.split("#")[0];
  const sections = found.filter((entry) => !entry.term);
  const best = sections.filter((entry) => sections.find((other) => page(other) === page(entry)) === entry);
  return [...defined, ...best, ...found.filter((entry) => entry.term && !defined.includes(entry)).slice(0, 5)];
}

document.currentScript.exports = find;
