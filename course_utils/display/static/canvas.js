// Keeps an explorer's panels on the page, at the size that panels.css gives them. It follows panels.js.

const svgElement = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
const child = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

// Replaces each LookUp of views.py with its entry for that slider's position.
function lookUp(node, position) {
  if (node === null || typeof node !== "object") return node;
  if (Array.isArray(node)) return node.map((item) => lookUp(item, position));
  if (node.kind === "LookUp") return lookUp(node.at[position[node.slider]], position);
  return Object.fromEntries(Object.entries(node).map(([key, item]) => [key, lookUp(item, position)]));
}

// Laying out text is the slow part, so only the shapes that differ from the last drawing are touched.
function paint(place) {
  if (!place.width) return; // it is not on the page yet
  const { svg, painted } = place;
  place.painted = shapesOf(place.panel, place.width, place.height);
  place.painted.forEach((shape, i) => {
    if (JSON.stringify(shape) === JSON.stringify(painted[i])) return;
    const node = svgElement(shape.tag);
    for (const name in shape.attributes) node.setAttribute(name, shape.attributes[name]);
    node.textContent = shape.content;
    if (svg.children[i]) svg.children[i].replaceWith(node);
    else svg.append(node);
  });
  while (svg.children[place.painted.length]) svg.lastChild.remove();
}

function newPlace(sheet, kind) {
  const box = child(sheet, "div", { className: `cu-panel cu-${kind.toLowerCase()}` });
  const title = child(box, "div", { className: "cu-title" });
  const area = child(box, "div", { className: "cu-area" });
  const place = { title, svg: area.appendChild(svgElement("svg")), painted: [] };
  new ResizeObserver(([{ contentRect }]) => {
    Object.assign(place, { width: contentRect.width, height: contentRect.height });
    paint(place);
  }).observe(area);
  return place;
}

// Fills an element with an explorer's panels. Returns the function that moves them to a position.
function mount(element, { views, key }) {
  element.classList.add("cu-canvas", "mathjax_ignore", "tex2jax_ignore");
  const caption = child(element, "div", { className: "cu-caption", role: "status" });
  const sheet = child(element, "div", { className: "cu-panels" });
  if (key) child(element, "div", { className: "cu-key", textContent: key });
  const places = [];
  return (position) => {
    const view = lookUp(views, position);
    caption.textContent = view.caption;
    if (!places.length) sheet.dataset.panels = view.panels.length;
    view.panels.forEach((panel, number) => {
      const place = (places[number] ??= newPlace(sheet, panel.kind));
      if (place.title.textContent !== panel.title) place.title.textContent = panel.title;
      place.panel = panel;
      paint(place);
    });
  };
}
