// A new page would end the worker, and Python takes seconds to start. So while it is awake, a link
// to another page of the site swaps that page in. A browser with no Navigation API loads it as usual.

import { ROOT, SCRIPT } from "./links.js";
import { isAwake } from "./python.js";

async function swapIn(event, mount) {
  const response = await fetch(event.destination.url, { signal: event.signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (event.signal.aborted) return;
  if (!page.querySelector("script#site")?.getAttribute("src").endsWith(SCRIPT.search)) throw new Error("The site has changed.");
  for (const each of page.querySelectorAll("noscript")) each.remove(); // the parser runs no script, and so would show them
  document.title = page.title;
  document.body.replaceWith(page.body);
  if (event.navigationType !== "traverse") scrollTo(0, 0);
  mount();
}

export function keepPythonBetweenPages(mount) {
  const pageOf = (address) => address.split("#")[0];
  let shown = pageOf(location.href);
  window.navigation?.addEventListener("navigate", (event) => {
    const { url, sameDocument } = event.destination;
    const isOurs = url.startsWith(ROOT) && /(\.html|\/)$/.test(new URL(url).pathname);
    if (!event.canIntercept || !isOurs || event.downloadRequest !== null || pageOf(url) === shown) return;
    if (!isAwake() && !sameDocument) return; // Back to a page that was swapped in must swap too
    shown = pageOf(url);
    event.intercept({ handler: () => swapIn(event, mount).catch(() => event.signal.aborted || location.reload()) });
  });
}
