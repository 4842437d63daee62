// The search page.

import { hasLibraries, load } from "./links.js";
import { all, make } from "./extension/dom.js";

// `terms` are the index's own words, so they hold nothing that a pattern would obey.
function excerpt({ text, terms }) {
  const found = text.match(new RegExp(`\\b(${terms.join("|").replace("pvalue", "p.value")})\\w*`, "i"));
  if (!found) return [text.replace(/^(.{160}\S*).+/s, "$1…")];
  const before = text.slice(0, found.index).replace(/^.+? (.{0,80})$/s, (whole, end) => (whole.length > 80 ? `…${end}` : whole));
  return [before, make("mark", {}, found[0]), text.slice(found.index + found[0].length).replace(/^(.{140}\S*).+/s, "$1…")];
}

function result(entry) {
  const title = entry.term ? `Glossary: ${entry.term}` : [entry.title, entry.heading].filter(Boolean).join(" › ");
  return make("li", {}, make("a", { href: entry.link }, title), make("p", {}, ...excerpt(entry)));
}

export async function mountSearch() {
  const results = document.querySelector("#search-results");
  const query = (new URLSearchParams(location.search).get("q") ?? "").trim().slice(0, 200);
  if (!results) return;
  if (!hasLibraries) return results.append("This copy of the site was built without its search. Try the glossary.");
  for (const box of all("input[name=q]")) box.value = query;
  if (!query) return;
  const [find, entries] = await Promise.all([load("finder.js"), load("search-index.js")]).catch(() => []);
  if (!find) return results.append("The search did not load. Check your connection, and try again.");
  const items = find(entries, query).map(result);
  const count = items.length === 1 ? "1 result" : `${items.length} results`;
  const said = items.length ? `${count} for “${query}”.` : `Nothing has all the words of “${query}”. Try fewer words.`;
  results.append(make("p", {}, said), make("ul", {}, ...items));
}
