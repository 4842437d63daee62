// The search page: a term's glossary entry first, then each page that has all the words. See search.py.

const literally = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const singular = (word) => word.replace(/(?<=\w\w[^s])s$/, "");
const plain = (text) => text.toLowerCase().split(/[\s-]+/).map(singular).join(" ");

// It matches from the start of a word, and a hyphen is as good as a space.
const pattern = (words) => new RegExp(`(?<![a-z0-9])${plain(words).split(" ").map(literally).join("s?[\\s-]")}`, "gi");
const times = (wanted, text) => text.match(wanted)?.length ?? 0;

function excerpt(text, wanted) {
  const [found] = text.matchAll(wanted);
  const [from, to] = [found.index, found.index + found[0].length];
  const before = text.slice(Math.max(0, from - 80), from);
  const after = text.slice(to, to + 140);
  return [
    from > 80 ? before.replace(/^\S*/, "…") : before,
    make("mark", {}, found[0]),
    to + 140 < text.length ? after.replace(/\S*$/, "…") : after,
  ];
}

const result = (href, title, ...about) => make("li", {}, make("a", { href }, title), make("p", {}, ...about));

function inGlossary(query) {
  const rank = ({ name, other_names }) =>
    [plain(name) === plain(query), other_names.split(/[,;] /).map(plain).includes(plain(query)), times(pattern(query), name) > 0].indexOf(true);
  const terms = INDEX.terms.filter((term) => rank(term) >= 0).sort((a, b) => rank(a) - rank(b));
  return terms.map(({ anchor, name, meaning, other_names }) =>
    result(`docs/glossary.html#${anchor}`, `Glossary: ${name}`, `${meaning}.`, other_names && ` Also called: ${other_names}.`),
  );
}

function inPages(query, leavingOut) {
  const words = query.split(" ").map(pattern);
  const phrase = pattern(query);
  const weight = ({ heading, text, folded }) => 20 * times(phrase, heading) + 2 * times(phrase, text) + times(phrase, folded);
  const found = INDEX.sections
    .filter(({ page, heading, text, folded }) => page !== leavingOut && words.every((word) => times(word, `${heading} ${text} ${folded}`)))
    .sort((a, b) => weight(b) - weight(a));
  const bestOfItsPage = (section) => found.find(({ page }) => page === section.page) === section;
  return found.filter(bestOfItsPage).map(({ page, anchor, heading, text }) => {
    const title = INDEX.sections.find((section) => section.page === page).heading;
    const wanted = [phrase, ...words].find((each) => times(each, text));
    const about = wanted ? excerpt(text, wanted) : [times(words[0], heading) ? "" : "It is in an answer or a hint, which is folded."];
    return result(`${page}.html#${anchor}`, heading === title ? title : `${title} › ${heading}`, ...about);
  });
}

for (const results of all("#search-results")) {
  const typed = new URLSearchParams(location.search).get("q") ?? "";
  for (const box of all("input[name=q]")) box.value = typed;
  const query = typed.replace(/["“”?,]/g, " ").replace(/^[\s-]+|[\s-]+$/g, "").replace(/\s+/g, " ").slice(0, 200);
  if (!query) continue;
  const terms = inGlossary(query);
  const items = [...terms, ...inPages(query, terms.length ? "docs/glossary" : null)];
  const count = items.length === 1 ? "1 result" : `${items.length} results`;
  const said = items.length ? `${count} for “${query}”.` : `Nothing has all the words of “${query}”. Try fewer words.`;
  results.append(make("p", {}, said), make("ul", {}, ...items));
}
