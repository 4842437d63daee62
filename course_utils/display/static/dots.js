// One element for each case, for as long as the explorer lives. So a case that moves is seen to travel.

const svgElement = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
const child = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
const pixels = (box) => Object.fromEntries(Object.entries(box).map(([side, length]) => [side, `${length}px`]));

// Only the dots that differ from the last drawing are touched.
function moveDots(place, dots) {
  place.layer ??= place.area.appendChild(svgElement("svg"));
  place.layer.classList.add("cu-dots");
  dots.forEach((dot, number) => {
    const [node, last] = [(place.nodes[number] ??= place.layer.appendChild(svgElement("rect"))), place.dots[number] ?? {}];
    if (dot.size !== last.size || dot.square !== last.square) {
      const outline = { x: -dot.size / 2, y: -dot.size / 2, width: dot.size, height: dot.size, rx: dot.square ? 0 : dot.size / 2 };
      for (const name in outline) node.setAttribute(name, outline[name]);
    }
    if (dot.x !== last.x || dot.y !== last.y) node.style.transform = `translate(${dot.x}px, ${dot.y}px)`;
    if (dot.colour !== last.colour) node.setAttribute("fill", dot.colour);
    if (dot.opacity !== last.opacity) node.setAttribute("fill-opacity", dot.opacity);
  });
  place.dots = dots;
}

// Marks the cases whose texts are on show.
function ring(place, cases) {
  place.rings ??= [0, 1].map(() => child(place.area, "div", { className: "cu-ring" }));
  place.rings.forEach((node, i) => {
    const dot = place.dots[cases[i]];
    node.hidden = !dot;
    if (!dot) return;
    node.style.borderRadius = dot.square ? "3px" : "50%";
    Object.assign(node.style, pixels({ left: dot.x, top: dot.y, width: dot.size + 7, height: dot.size + 7 }));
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
