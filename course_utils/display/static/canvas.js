// Keeps an explorer's panels on the page, at the size that panels.css gives them.

// Replaces each LookUp of views.py with its entry for that control's position.
function lookUp(node, position) {
  if (node === null || typeof node !== "object") return node;
  if (Array.isArray(node)) return typeof node[0] === "number" ? node : node.map((item) => lookUp(item, position));
  if (node.kind === "LookUp") return lookUp(node.at[position[node.slider]], position);
  return Object.fromEntries(Object.entries(node).map(([key, item]) => [key, lookUp(item, position)]));
}

// Laying out text is the slow part, so only the shapes that differ from the last drawing are touched.
function paintShapes(place, shapes) {
  const { svg, painted } = place;
  place.painted = shapes.map((shape) => JSON.stringify(shape));
  shapes.forEach((shape, i) => {
    if (place.painted[i] === painted[i]) return;
    const node = svgElement(shape.tag);
    for (const name in shape.attributes) node.setAttribute(name, shape.attributes[name]);
    node.textContent = shape.content;
    if (svg.children[i]) svg.children[i].replaceWith(node);
    else svg.append(node);
  });
  while (svg.children[shapes.length]) svg.lastChild.remove();
}

function newPlace(sheet, kind, paint) {
  const box = child(sheet, "div", { className: `cu-panel cu-${kind.toLowerCase()}` });
  const title = child(box, "div", { className: "cu-title" });
  const area = child(box, "div", { className: "cu-area" });
  const place = { title, area, svg: area.appendChild(svgElement("svg")), painted: [], nodes: [], dots: [], doors: [] };
  new ResizeObserver(([{ contentRect }]) => {
    Object.assign(place, { width: contentRect.width, height: contentRect.height });
    area.classList.remove("cu-moving"); // a dot travels only when its case does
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
    caption.textContent = view.caption;
    reader?.quote(view.quoted);
    ringed = (view.quoted ?? []).map((quote) => quote.case);
    if (!places.length) sheet.dataset.panels = view.panels.length;
    view.panels.forEach((panel, number) => {
      const place = (places[number] ??= newPlace(sheet, panel.kind, paint));
      if (place.title.textContent !== panel.title) place.title.textContent = panel.title;
      if (place.layer && !place.area.matches(".cu-moving")) place.area.classList.add("cu-moving");
      place.panel = panel;
      paint(place);
    });
  }
  return show;
}
