// The texts under the panels: those that the view quotes, or all those of a cell that was opened.
// A text is always a text node, and never markup.

function newReader(element, { heading, texts, notes, cells }) {
  const title = child(element, "div", { className: "cu-reader-title", ariaLive: "polite" });
  const list = child(element, "div", { className: "cu-reader", role: "group", ariaLabel: "The texts", tabIndex: 0 });
  keepKeys(list);

  function write(words, quotes) {
    setText(title, words);
    list.classList.toggle("cu-opened", words !== heading);
    while (list.children[quotes.length]) list.lastChild.remove();
    quotes.forEach(({ label, text, colour }, number) => {
      const quote = list.children[number] ?? child(list, "div", { className: "cu-quote" });
      quote.style.setProperty("--colour", colour);
      setText(quote.firstChild ?? child(quote, "b"), `${label}: `);
      setText(quote.children[1] ?? child(quote, "bdi"), text);
    });
  }

  let shown = null;
  return {
    quote(quotes) {
      const now = JSON.stringify(quotes);
      if (now !== shown) write(heading, quotes);
      shown = now;
    },
    // The chosen case, if there is one, comes first.
    open(dots, cell, chosen) {
      const inside = dots.flatMap((dot, number) => (dot.cell === cell && number !== chosen ? [number] : []));
      if (chosen >= 0) inside.unshift(chosen);
      const quotes = inside.map((number) => ({ label: notes[number], text: texts[number], colour: dots[number].colour }));
      write(`${cells[cell]}: ${inside.length.toLocaleString("en")} to read${inside.length > 2 ? ". Scroll for more." : "."}`, quotes);
      list.scrollTop = 0;
      shown = null;
    },
  };
}

// A button over each cell, so that it opens by keyboard too.
function placeDoors(place, doors, names, open) {
  doors.forEach(({ x, y, width, height }, cell) => {
    const button = (place.doors[cell] ??= keepKeys(child(place.area, "button", { type: "button", className: "cu-door" })));
    button.ariaLabel ??= `Read: ${names[cell]}`;
    const style = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    if (button.getAttribute("style") !== style) button.setAttribute("style", style);
  });
  place.area.onpointerdown = () => (place.dragged = false);
  place.area.onclick = (event) => {
    const chosen = event.detail && !place.dragged ? caseAt(place, event) : -1; // a key's click has no place
    const cell = chosen >= 0 ? place.dots[chosen].cell : place.doors.indexOf(event.target);
    if (cell >= 0) open(place.dots, cell, chosen);
  };
}
