// Keeps an explorer's panels on the page, at the size that panels.css gives them.

// Replaces each LookUp of views.py with its entry for that control's position.
function lookUp(node, position) {
  if (node === null || typeof node !== "object") return node;
  if (Array.isArray(node)) return typeof node[0] === "number" ? node : node.map((item) => lookUp(item, position));
  if (node.kind === "LookUp") return lookUp(node.at[position[node.slider]], position);
  return Object.fromEntries(Object.entries(node).map(([key, item]) => [key, lookUp(item, position)]));
}

// In JupyterLab a new element is slow to style, so the shapes of the last drawing are changed in place.
function paintShapes(place, shapes) {
  const { svg, painted } = place;
  shapes.forEach((shape, i) => {
    const last = painted[i]?.tag === shape.tag ? painted[i] : { attributes: {}, content: "" };
    const node = last.tag ? svg.children[i] : svgElement(shape.tag);
    for (const name in last.attributes) if (!(name in shape.attributes)) node.removeAttribute(name);
    for (const [name, value] of Object.entries(shape.attributes)) if (value !== last.attributes[name]) node.setAttribute(name, value);
    if (shape.content !== last.content) setText(node, shape.content);
    if (last.tag) return;
    if (svg.children[i]) svg.children[i].replaceWith(node);
    else svg.append(node);
  });
  while (svg.children[shapes.length]) svg.lastChild.remove();
  place.painted = shapes;
}

function newPlace(sheet, kind, paint) {
  const box = child(sheet, "div", { className: `cu-panel cu-${kind.toLowerCase()}` });
  const title = child(box, "div", { className: "cu-title" });
  const area = child(box, "div", { className: "cu-area" });
  const place = { title, area, svg: area.appendChild(svgElement("svg")), painted: [], travelling: new Map(), dots: [], doors: [] };
  new ResizeObserver(([{ contentRect }]) => {
    Object.assign(place, { width: contentRect.width, height: contentRect.height, sharpness: devicePixelRatio * (area.currentCSSZoom ?? 1) });
    paint(place);
  }).observe(area);
  return place;
}

// Fills an element with an explorer's panels. Returns the function that shows the sliders' positions.
// `move` is called with a stop of the first slider, when the threshold is dragged.
function mount(element, content, move) {
  const { views, key, buttons = [], places: stops = [] } = content;
  element.classList.add("cu-canvas", "mathjax_ignore", "tex2jax_ignore");
  let [position, chosen, ringed] = [[], 0, []];
  if (buttons.length > 1) newButtons(element, buttons, (number) => ((chosen = number), show(position)));
  const caption = child(element, "div", { className: "cu-caption", role: "status" });
  const sheet = child(element, "div", { className: "cu-panels" });
  const reader = content.reader && newReader(element, content.reader);
  if (key) child(element, "div", { className: "cu-key", textContent: key });
  const places = [];

  function open(dots, cell, picked) {
    reader.open(dots, cell, picked);
    ringed = [picked];
    for (const place of places) if (place.layer) ring(place, ringed);
  }

  function paint(place) {
    if (!place.width) return; // it is not on the page yet
    const shapes = [];
    const { dots, doors, handle } = PANELS[place.panel.kind](shapes, place.panel, place.width, place.height) ?? {};
    paintShapes(place, shapes);
    if (dots) moveDots(place, dots);
    if (dots && reader) (ring(place, ringed), placeDoors(place, doors, content.reader.cells, open));
    if (handle && stops.length) placeHandle(place, handle, stops, move);
  }

  function show(sliders) {
    const view = lookUp(views, [...(position = sliders), chosen]);
    setText(caption, view.caption);
    reader?.quote(view.quoted);
    ringed = (view.quoted ?? []).map((quote) => quote.case);
    if (!places.length) Object.assign(sheet.dataset, { panels: view.panels.length, kinds: view.panels.map((panel) => panel.kind).join(" ") });
    view.panels.forEach((panel, number) => {
      const place = (places[number] ??= newPlace(sheet, panel.kind, paint));
      setText(place.title, panel.title);
      place.panel = panel;
      paint(place);
    });
  }
  return show;
}
