// A dot for each case, on a canvas, since thousands of elements would slow every frame.
// One that changes its place travels there, on a second canvas above the first.

const TRAVEL = 400; // milliseconds
const FEW = 40; // changed dots; with more, it is quicker to draw them all
const BLEED = 10; // pixels of canvas round the panel, for a dot on its edge

const svgElement = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
const child = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
const pixels = (box) => Object.fromEntries(Object.entries(box).map(([side, length]) => [side, `${length}px`]));

// It keeps the text node, since adding one makes JupyterLab's styles be worked out again.
function setText(element, text) {
  const node = element.lastChild?.nodeType === Node.TEXT_NODE ? element.lastChild : element.appendChild(new Text());
  if (node.data !== text) node.data = text;
}

// Clears a canvas, or only the patches under some dots, and draws on it in the panel's own pixels.
function redraw(canvas, patches, draw) {
  const [pen, sharpness] = [canvas.getContext("2d"), canvas.sharpness];
  pen.save();
  if (patches) {
    pen.beginPath();
    const whole = (length) => Math.round(length * sharpness); // or a patch would leave a seam
    for (const { x, y, size } of patches) pen.rect(whole(x + BLEED - size / 2 - 1), whole(y + BLEED - size / 2 - 1), whole(size + 2), whole(size + 2));
    pen.clip();
  }
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(sharpness, 0, 0, sharpness, BLEED * sharpness, BLEED * sharpness);
  draw(({ x, y, size, colour, opacity, square }) => {
    pen.fillStyle = colour;
    pen.globalAlpha = opacity;
    pen.beginPath();
    if (square) pen.rect(x - size / 2, y - size / 2, size, size);
    else pen.arc(x, y, size / 2, 0, 2 * Math.PI);
    pen.fill();
  });
  pen.restore();
}

function drawAtRest({ layer, dots, travelling }, changed) {
  const patches = changed?.length <= 2 * FEW ? changed : null;
  const reach = Math.max(...(patches ?? []).map((dot) => dot.size), 0) + 2;
  const tile = (x, y) => 4096 * Math.floor(x / reach) + Math.floor(y / reach);
  const touched = new Set();
  for (const { x, y } of patches ?? []) for (const across of [-reach, 0, reach]) for (const down of [-reach, 0, reach]) touched.add(tile(x + across, y + down));
  redraw(layer, patches, (draw) => dots.forEach((dot, number) => (!patches || touched.has(tile(dot.x, dot.y))) && !travelling.has(number) && draw(dot)));
}

// Draws each travelling dot where it now is, and calls itself until all have arrived.
function fly(place) {
  const arrived = [];
  cancelAnimationFrame(place.frame);
  redraw(place.above, null, (draw) => {
    for (const [number, journey] of place.travelling) {
      const [to, time] = [place.dots[number], (performance.now() - journey.start) / TRAVEL];
      const share = (1 - Math.cos(Math.PI * time)) / 2;
      const [x, y] = ["x", "y"].map((way) => journey.from[way] + share * (to[way] - journey.from[way]));
      if (time < 1) draw((journey.now = { ...to, x, y, size: Math.max(to.size, 5), opacity: 1 }));
      else arrived.push(number);
    }
  });
  for (const number of arrived) place.travelling.delete(number);
  if (arrived.length) drawAtRest(place, arrived.map((number) => place.dots[number]));
  if (place.travelling.size) place.frame = requestAnimationFrame(() => fly(place));
}

function moveDots(place, dots) {
  place.layer ??= child(place.area, "canvas", { className: "cu-dots" });
  place.above ??= child(place.area, "canvas", { className: "cu-travelling" });
  const { dots: before, sharpness } = place;
  const [width, height] = [place.width, place.height].map((length) => Math.round((length + 2 * BLEED) * sharpness));
  place.dots = place.layer.dots = dots;
  if (!before.length || place.layer.width !== width || place.layer.height !== height) {
    for (const canvas of [place.layer, place.above]) Object.assign(canvas, { width, height, sharpness });
    return drawAtRest(place);
  }
  const mayTravel = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const changed = [];
  dots.forEach((dot, number) => {
    const last = before[number];
    const hasMoved = dot.x !== last.x || dot.y !== last.y;
    if (hasMoved || dot.colour !== last.colour || dot.opacity !== last.opacity) changed.push(last, dot);
    if (hasMoved && mayTravel) place.travelling.set(number, { from: place.travelling.get(number)?.now ?? last, start: performance.now() });
  });
  if (changed.length) drawAtRest(place, changed);
  if (place.travelling.size) fly(place);
}

// Marks the cases whose texts are on show.
function ring(place, cases) {
  place.rings ??= [0, 1].map(() => child(place.area, "div", { className: "cu-ring" }));
  place.rings.forEach((node, i) => {
    const dot = place.dots[cases[i]];
    const size = dot?.size + 7;
    const style = dot ? `width: ${size}px; height: ${size}px; border-radius: ${dot.square ? 3 : size}px; transform: translate(${dot.x - size / 2}px, ${dot.y - size / 2}px)` : "display: none";
    node.setAttribute("style", style);
  });
}

// The case under a pointer, or near enough to it for a finger.
function caseAt(place, event) {
  const { left, top, width } = place.area.getBoundingClientRect();
  const [x, y] = [event.clientX - left, event.clientY - top].map((length) => (length * place.width) / width); // a slide is zoomed
  let [found, nearest] = [-1, Infinity];
  place.dots.forEach((dot, number) => {
    const gap = Math.hypot(dot.x - x, dot.y - y);
    if (dot.cell !== undefined && gap < Math.min(nearest, dot.size / 2 + 7)) [found, nearest] = [number, gap];
  });
  return found;
}
