// The panels that show cases: Boxes, Scatter, Icons and Tree. It follows panels.js.
// Beside its shapes, a panel may give `dots`, one for each case, and `doors`, one for each cell that opens.

const FADED = 0.16;
const PITCHES = [30, 22, 16, 12, 10, 8, 7, 6, 5, 4.5, 4, 3.5, 3, 2.5, 2, 1.6, 1.3, 1, 0.7];

// The widest spacing at which each heap of dots fits, with the heaps one under another.
function pitchFor(heaps, width, height) {
  const rows = (pitch) => heaps.reduce((sum, dots) => sum + Math.ceil(dots / Math.floor(width / pitch)), 0);
  return PITCHES.find((pitch) => rows(pitch) * pitch <= height) ?? PITCHES.at(-1);
}

// The function that makes a case's dot. It runs for thousands of cases at each step, so it does little.
function dotMaker({ of, cells, looks }, size) {
  const kinds = cells.map(({ colour }, cell) => ({ colour, square: 2 * cell >= cells.length, opacity: looks[cell] === "faded" ? FADED : 1 }));
  return (number, x, y) => {
    const cell = cellOf(of, number);
    const kind = kinds[cell];
    return { x, y, size, cell, colour: kind.colour, square: kind.square, opacity: kind.opacity };
  };
}

const cellOf = (digits, number) => digits.charCodeAt(number) - 48;

function nameCell(shapes, { cells, looks }, number, x, y, anchor, room) {
  const text = `${cells[number].name} ${cells[number].text}`;
  const weight = looks[number] === "faded" ? { class: "cu-number cu-faded" } : { class: "cu-number" };
  label(shapes, x, y, text, anchor, { ...weight, ...within(room, text) });
}

function Boxes(shapes, panel, fullWidth, fullHeight) {
  const { cases, slots, most } = panel;
  const [margin, header] = [16, fullHeight < 150 ? 17 : 22];
  const width = (fullWidth - margin) / 2;
  const room = fullHeight - margin - 2 * (header + 5);
  const pitch = pitchFor(most, width - 12, room);
  const inRow = Math.floor((width - 12) / pitch);
  const needed = most.map((dots) => pitch * Math.ceil(dots / inRow));
  const heights = needed.map((height) => header + 5 + height + (room - needed[0] - needed[1]) / 2);
  const doors = cases.cells.map((cell, number) => {
    const row = Math.floor(number / 2);
    const door = { x: margin + width * (number % 2) + 2, y: margin + row * heights[0] + 2, width: width - 4, height: heights[row] - 4 };
    const [fill, stroke, opacity] = { lit: [0.14, 3, 1], plain: [0.14, 1.2, 1], faded: [0.1, 1, 0.35] }[cases.looks[number]];
    add(shapes, "rect", { ...door, rx: 5, fill: cell.colour, "fill-opacity": fill, stroke: cell.colour, "stroke-width": stroke, opacity });
    nameCell(shapes, cases, number, door.x + door.width / 2, door.y + header / 2, "middle", width - 8);
    return door;
  });
  for (const side of [0, 1]) {
    label(shapes, margin + width * (side + 0.5), 7, panel.columns[side], "middle", within(width, panel.columns[side]));
    turned(shapes, 7, doors[2 * side].y + heights[side] / 2, panel.rows[side], -90, heights[side] + 16);
  }
  const size = pitch * 0.8;
  const dotAt = dotMaker(cases, size);
  const dots = slots.map((slot, number) => {
    const door = doors[cellOf(cases.of, number)];
    if (!door) return { x: 7, y: 7, size: Math.min(size, 12), colour: "#888888", opacity: 1 }; // it waits in the corner
    const left = door.x + (door.width - inRow * pitch) / 2;
    return dotAt(number, left + pitch * ((slot % inRow) + 0.5), door.y + header + pitch * (Math.floor(slot / inRow) + 0.5));
  });
  return { dots, doors };
}

function Scatter(shapes, panel, width, height) {
  const { x, y, left, right, top, bottom } = Curve(shapes, panel, width, height);
  const { cases } = panel;
  const half = (right - left) / 2;
  const doors = cases.cells.map((_, number) => {
    const [isRight, isTop] = [number % 2, number < 2];
    const level = isTop ? top + 4 : bottom - 7;
    nameCell(shapes, cases, number, isRight ? right - 3 : left + 3, level, isRight ? "end" : "start", half);
    return { x: isRight ? right - Math.min(half, 70) : left, y: level - 12, width: Math.min(half, 70), height: 24 };
  });
  const size = Math.max(3.5, Math.min(13, half / 16, 0.55 * Math.sqrt((2 * half * (bottom - top)) / panel.across.length)));
  const dotAt = dotMaker(cases, size);
  const dots = pointsOf({ x: panel.across, y: panel.up }, { x, y }).map((point, number) => dotAt(number, point[0], point[1]));
  return { dots, doors, handle: panel.threshold === null ? null : cut(shapes, x, panel.threshold, top + 12, bottom - 15) };
}

function Icons(shapes, panel, width, height) {
  const heaps = [panel.above, panel.below];
  const totals = heaps.map((heap) => heap.amounts.reduce((sum, amount) => sum + amount, 0));
  const pitch = Math.min(22, pitchFor(totals, width - 8, height - 48));
  const inRow = Math.floor((width - 8) / pitch);
  const heights = totals.map((total) => pitch * Math.ceil(total / inRow));
  const wide = pitch * Math.min(inRow, Math.max(...totals));
  const [left, line] = [(width - wide) / 2, (height + heights[0] - heights[1]) / 2];
  heaps.forEach((heap, side) => {
    const top = side ? line + 5 : line - 5 - heights[0];
    let first = 0;
    heap.amounts.forEach((amount, part) => {
      const place = (_, i) => [left + pitch * (((first + i) % inRow) + 0.5), top + pitch * (Math.floor((first + i) / inRow) + 0.5)];
      spots(shapes, Array.from({ length: amount }, place), pitch * 0.8, heap.colours[part], { class: "cu-heap", "stroke-linecap": heap.squares[part] ? "square" : "round" });
      first += amount;
    });
    label(shapes, width / 2, side ? top + heights[1] + 10 : top - 9, heap.label, "middle", within(width, heap.label));
  });
  const reach = Math.max(wide, 90) / 2 + 3;
  add(shapes, "path", { d: `M${width / 2 - reach} ${line}h${2 * reach}`, stroke: "currentColor", "stroke-width": 2 });
}

function Tree(shapes, panel, width, height) {
  const tall = Math.min(40, height / 4.4);
  const middle = (number) => {
    const level = Math.floor(Math.log2(number + 1));
    return [(width * (number + 1.5 - 2 ** level)) / 2 ** level, tall / 2 + 1 + (level * (height - tall - 2)) / 2];
  };
  panel.forks.forEach((fork, number) => {
    const [x, y] = middle(number);
    const wide = Math.min(110, width / (number < 3 ? 2 : 4) - 4);
    if (number) {
      const [fromX, fromY] = middle(Math.floor((number - 1) / 2));
      const [way, level] = [Math.sign(x - fromX), (y + fromY) / 2];
      add(shapes, "path", { d: `M${fromX} ${fromY + tall / 2}L${x} ${y - tall / 2}`, stroke: "currentColor", opacity: 0.5 });
      label(shapes, (x + fromX) / 2 + way * (number < 3 ? 20 : 10), level - 3, fork.share, way > 0 ? "start" : "end");
    }
    const tint = { fill: fork.colour, "fill-opacity": 0.2, stroke: fork.colour, "stroke-width": 1.5 };
    add(shapes, "rect", { x: x - wide / 2, y: y - tall / 2, width: wide, height: tall, rx: 5, ...tint });
    label(shapes, x, y - 7, fork.amount, "middle", { class: "cu-number", ...within(wide - 2, fork.amount) });
    label(shapes, x, y + 7, fork.name, "middle", within(wide, fork.name));
  });
}

const PANELS = { Curve, Bars, Matrix, Histogram, Boxes, Scatter, Icons, Tree };
