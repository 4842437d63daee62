// Turns a panel of panels.py into a list of SVG shapes, for a box of any size in pixels.
// It computes no metric: it only places numbers. A label is always a text node, and never markup.

// About the width of the widest text, in the panels' font of 12 pixels. Measuring would slow a step.
const widthOf = (texts) => Math.max(0, ...texts.map((text) => 4 * text.length + 3.4 * text.replace(/[ filrt.,]/g, "").length));

function add(shapes, tag, attributes, content = "") {
  shapes.push({ tag, attributes, content });
}

function label(shapes, x, y, content, anchor = "middle", attributes = {}) {
  if (content) add(shapes, "text", { x, y, "text-anchor": anchor, ...attributes }, content);
}

// The attributes that make a text smaller, if it would not fit its room.
function within(room, text, size = 12) {
  const needed = (widthOf([text]) * size) / 12;
  return needed > room ? { style: `font-size:${((size * room) / needed).toFixed(1)}px` } : {};
}

function turned(shapes, x, y, content, degrees, room, anchor = "middle") {
  label(shapes, x, y, content, anchor, { transform: `rotate(${degrees} ${x} ${y})`, ...within(room, content) });
}

// Round line ends turn strokes of no length into dots: one element, however many there are.
function spots(shapes, points, size, colour, attributes = {}) {
  const d = points.map(([x, y]) => `M${x} ${y}h0`).join("");
  add(shapes, "path", { d, stroke: colour, "stroke-width": size, "stroke-linecap": "round", ...attributes });
}

// Every second or third tick, where they would otherwise touch.
function spaced(ticks, place, needed) {
  const gaps = ticks.slice(1).map(([at], i) => Math.abs(place(at) - place(ticks[i][0])));
  const every = Math.ceil(needed / Math.min(Infinity, ...gaps)) || 1;
  const first = Math.max(0, ticks.findIndex(([at]) => at === 0)) % every;
  return ticks.filter((_, i) => i % every === first);
}

// Shrinks a box about its middle, until it has that shape.
function makeEven(box, wideToHigh) {
  const [wide, high] = [box.right - box.left, box.bottom - box.top];
  const [across, down] = [Math.max(0, wide - high * wideToHigh) / 2, Math.max(0, high - wide / wideToHigh) / 2];
  Object.assign(box, { left: box.left + across, right: box.right - across, top: box.top + down, bottom: box.bottom - down });
}

// Draws both axes, and returns the box inside them with its scales from data to pixels.
function frame(shapes, panel, width, height, rightMargin = 14) {
  const [xTexts, yTexts] = [panel.x, panel.y].map((axis) => axis.ticks.map(([, text]) => text));
  const box = { left: Math.max(widthOf(yTexts), 6) + (panel.y.label ? 24 : 12), right: width - rightMargin, top: 8, bottom: height - 34 };
  if (panel.even) makeEven(box, (panel.x.high - panel.x.low) / (panel.y.high - panel.y.low));
  const scale = (axis, from, to) => (value) => from + ((value - axis.low) / (axis.high - axis.low)) * (to - from);
  const x = scale(panel.x, box.left, box.right);
  const y = scale(panel.y, box.bottom, box.top);
  let grid = "";
  for (const [at, text] of spaced(panel.x.ticks, x, widthOf(xTexts) + 4)) {
    grid += `M${x(at)} ${box.top}V${box.bottom}`;
    label(shapes, x(at), box.bottom + 11, text);
  }
  for (const [at, text] of spaced(panel.y.ticks, y, 13)) {
    grid += `M${box.left} ${y(at)}H${box.right}`;
    label(shapes, box.left - 5, y(at), text, "end");
  }
  add(shapes, "path", { d: grid, stroke: "currentColor", opacity: 0.14, class: "cu-grid" });
  label(shapes, (box.left + box.right) / 2, box.bottom + 26, panel.x.label);
  turned(shapes, box.left - Math.max(widthOf(yTexts), 6) - 17, (box.top + box.bottom) / 2 + 5, panel.y.label, -90, height + 4);
  return { ...box, x, y };
}

const stepsOf = (points) => (points.steps ??= points.map((point, i) => (point ? (points[i - 1] ? "L" : "M") + point.map((at) => at.toFixed(1)) : "")));

function Line(shapes, line, points) {
  const d = stepsOf(points).slice(0, line.reach ?? undefined).join("");
  const dashes = line.dashes.join(" ") || "none";
  add(shapes, "path", { d, fill: "none", stroke: line.colour, "stroke-width": line.width, "stroke-dasharray": dashes });
}

function Dots(shapes, dots, points) {
  const look = {
    plain: { fill: dots.colour, opacity: 0.8 },
    hollow: { fill: "none", stroke: dots.colour, "stroke-width": 1.5 },
    marker: { fill: dots.colour, stroke: "currentColor", "stroke-width": 1.5, class: "cu-marker" },
  }[dots.look];
  points.forEach((point, i) => {
    if (!point) return;
    add(shapes, "circle", { cx: point[0], cy: point[1], r: dots.sizes[i] / 2, ...look });
    label(shapes, point[0] + 6, point[1] + 11, dots.labels[i], "start");
  });
}

function Area(shapes, area, points) {
  add(shapes, "path", { d: `${stepsOf(points).join("")}z`, fill: area.colour });
}

const SERIES = { Line, Dots, Area };

function legend(shapes, panel, { left, right, top, bottom }) {
  const named = panel.series.filter((series) => series.name);
  const [edge, way] = panel.legend.includes("left") ? [left, 1] : [right, -1];
  named.forEach((series, row) => {
    const level = panel.legend.includes("upper") ? top + 9 + 15 * row : bottom - 15 * (named.length - row) + 5;
    const points = (series.kind === "Line" ? [4, 22] : [13]).map((offset) => [edge + way * offset, level]);
    SERIES[series.kind](shapes, { ...series, sizes: [8], labels: [], reach: null }, points);
    label(shapes, edge + way * 27, level, series.name, way > 0 ? "start" : "end");
  });
}

// A long line seldom changes between steps, so its points are kept, and with them their path.
const placed = new WeakMap();
function pointsOf(series, box) {
  const frame = [box.x(0), box.x(1), box.y(0), box.y(1)].join();
  const kept = placed.get(series.x);
  if (kept?.y === series.y && kept.frame === frame) return kept.points;
  const points = series.x.map((at, i) => (at === null || series.y[i] === null ? null : [box.x(at), box.y(series.y[i])]));
  placed.set(series.x, { y: series.y, frame, points });
  return points;
}

function Curve(shapes, panel, width, height) {
  const box = frame(shapes, panel, width, height);
  for (const series of panel.series) SERIES[series.kind](shapes, series, pointsOf(series, box));
  legend(shapes, panel, box);
  return box;
}

// Where there is no room beside a bar, its name and its number go above it.
function Bars(shapes, panel, width, height) {
  const left = widthOf(panel.rows.map((row) => row.name)) + 10;
  const beside = width - left >= 160 || panel.rows.length > 6;
  const [from, to] = beside ? [left, width - 72] : [0, width];
  const room = height - (panel.label ? 18 : 0);
  const pitch = Math.min(44, room / panel.rows.length);
  panel.rows.forEach((row, number) => {
    const middle = pitch * (number + 0.5);
    const track = beside ? { y: middle - pitch * 0.3, height: pitch * 0.6 } : { y: middle + 3, height: pitch * 0.25 };
    const length = ((to - from) * (row.value ?? 0)) / panel.most;
    add(shapes, "rect", { ...track, x: from, width: to - from, fill: "currentColor", opacity: 0.08 });
    add(shapes, "rect", { ...track, x: from, width: length, fill: row.colour });
    if (beside) {
      label(shapes, from - 6, middle, row.name, "end");
      label(shapes, to + 5, middle, row.text, "start", { class: "cu-number" });
    } else {
      label(shapes, from, middle - 5, row.name, "start", within(width - 1.15 * widthOf([row.text]) - 2, row.name));
      label(shapes, to, middle - 5, row.text, "end", { class: "cu-number" });
    }
  });
  label(shapes, (from + to) / 2, height - 8, panel.label);
}

function Matrix(shapes, panel, fullWidth, fullHeight) {
  const margin = 30;
  const [width, height] = [(fullWidth - margin) / 2, (fullHeight - margin) / 2];
  label(shapes, margin + width, 7, "predicted");
  turned(shapes, 7, margin + height, "actual", -90, fullHeight);
  panel.classes.forEach((name, i) => {
    label(shapes, margin + width * (i + 0.5), 22, name, "middle", within(width, name));
    turned(shapes, 22, margin + height * (i + 0.5), name, -90, height);
  });
  panel.cells.forEach((cell, number) => {
    const [x, y] = [margin + width * (number % 2), margin + height * Math.floor(number / 2)];
    const tint = { fill: cell.colour, "fill-opacity": 0.2, stroke: cell.colour, "stroke-width": 1.5 };
    add(shapes, "rect", { x: x + 2, y: y + 2, width: width - 4, height: height - 4, rx: 4, ...tint });
    const [centre, level, text] = [x + width / 2, y + height / 2, `${cell.name} ${cell.text}`];
    if (width >= 90) {
      label(shapes, centre, level, text, "middle", { class: "cu-number cu-large", ...within(width * 0.78, text, 18) });
    } else {
      label(shapes, centre, level - 8, cell.name);
      label(shapes, centre, level + 8, cell.text, "middle", { class: "cu-number", ...within(width * 0.75, cell.text) });
    }
  });
}

// Draws a threshold, and says where controls.js must put its handle.
function cut(shapes, x, threshold, top, bottom) {
  add(shapes, "path", { d: `M${x(threshold)} ${top}V${bottom}`, stroke: "currentColor", "stroke-width": 2, class: "cu-threshold" });
  return { x, threshold, top, bottom };
}

function Histogram(shapes, panel, width, height) {
  const { x, y, left, right, top, bottom } = frame(shapes, panel, width, height, 20);
  const halves = [[panel.above, 1, top + 8], [panel.below, -1, bottom - 8]];
  for (const [half, sign] of halves) {
    for (const [cell, limit] of [[half.left, Math.min], [half.right, Math.max]]) {
      const edges = panel.edges.map((edge) => x(limit(edge, panel.threshold))); // bars on the other side get no width
      const bar = (size, i) => (size && edges[i] < edges[i + 1] ? `M${edges[i]} ${y(0)}V${y(sign * size)}H${edges[i + 1]}V${y(0)}z` : "");
      add(shapes, "path", { d: half.heights.map(bar).join(""), fill: cell.colour });
    }
  }
  add(shapes, "path", { d: `M${left} ${y(0)}H${right}`, stroke: "currentColor", opacity: 0.6 });
  const handle = cut(shapes, x, panel.threshold, top + 16, bottom - 16); // clear of the labels
  for (const [half, sign, level] of halves) {
    const texts = [half.left, half.right].map((cell) => `${cell.name} ${cell.text}`);
    const style = { class: "cu-number", ...within(0.85 * (right - left), texts.join(" ")) };
    label(shapes, left + 5, level, texts[0], "start", style);
    label(shapes, right - 5, level, texts[1], "end", style);
    const room = sign > 0 ? y(0) - 4 : height - y(0) - 4;
    turned(shapes, right + 12, y(0) - 4 * sign, half.name, 90, room, sign > 0 ? "end" : "start");
  }
  return { handle };
}
