// Other ways to move an explorer's slider, and the buttons that choose a metric.

const nearestOf = (values, wanted) => values.reduce((best, value, i) => (Math.abs(value - wanted) < Math.abs(values[best] - wanted) ? i : best), 0);

// JupyterLab would take these keys for its own shortcuts. Shift + Enter still runs the cell.
function keepKeys(element) {
  element.addEventListener("keydown", (event) => {
    if (!event.shiftKey && !event.ctrlKey && !event.metaKey && /^(Enter| |Arrow\w+)$/.test(event.key)) event.stopPropagation();
  });
  return element;
}

// A box to type in, between a step down and a step up. Returns the function that shows a stop in it.
function newStepper(row, { name, stops }, move) {
  const group = keepKeys(child(row, "div", { className: "cu-stepper" }));
  const asNumber = (text) => parseFloat(text.replace(/(?<=^-?[1-9]\d{0,2}(,\d{3})*),(?=\d{3}(?!\d))/g, "").replace(",", "."));
  let now;
  const step = (by) => move(Math.max(0, Math.min(stops.length - 1, now + by)));
  const button = (by, sign, way) => child(group, "button", { type: "button", textContent: sign, ariaLabel: `${name}: ${way}`, onclick: () => step(by) });
  button(-1, "−", "one step down");
  const box = child(group, "input", { type: "text", inputMode: "decimal", autocomplete: "off", ariaLabel: `${name}: type a value` });
  button(1, "+", "one step up");
  box.style.width = `${Math.max(4, ...stops.map((stop) => stop.length)) + 1}ch`;
  box.onfocus = () => box.select();
  box.onchange = () => {
    const typed = asNumber(box.value);
    box.value = stops[now];
    if (Number.isFinite(typed)) move(nearestOf(stops.map(asNumber), typed));
  };
  return (index) => (box.value = stops[(now = index)]);
}

// The threshold's line, made wide enough for a finger. The slider does the same for a keyboard.
function placeHandle(place, { x, threshold, top, bottom }, places, move) {
  if (!place.handle) {
    place.handle = child(place.area, "div", { className: "cu-handle", ariaHidden: true });
    place.handle.dataset.handle = "";
    child(place.handle, "span", { className: "cu-knob" });
    child(place.handle, "span", { className: "cu-cue", textContent: "drag me" });
  }
  const { handle } = place;
  Object.assign(handle.style, pixels({ left: x(threshold), top, height: bottom - top }));
  handle.classList.toggle("cu-late", x(threshold) > place.width - 110);
  handle.onpointerdown = (down) => {
    const zoom = place.area.getBoundingClientRect().width / place.width;
    const [from, stops] = [x(threshold), places.map(x)];
    place.dragged = false;
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = ({ clientX }) => {
      if (!place.dragged && Math.abs(clientX - down.clientX) < 3) return;
      place.dragged = true;
      handle.querySelector(".cu-cue")?.remove();
      move(nearestOf(stops, from + (clientX - down.clientX) / zoom));
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      // The arrow keys now move the threshold. JupyterLab would otherwise fold the lesson with them.
      handle.closest(".cu-explorer").querySelector("[role=slider], [type=range]").focus({ preventScroll: true });
    };
  };
}

function newButtons(element, names, choose) {
  const group = keepKeys(child(element, "div", { className: "cu-buttons", role: "group", ariaLabel: "The metric to light up" }));
  const buttons = names.map((name, number) => child(group, "button", { type: "button", textContent: name, onclick: () => press(number) }));
  const mark = (chosen) => buttons.forEach((button, number) => (button.ariaPressed = number === chosen));
  const press = (number) => (mark(number), choose(number));
  mark(0);
}
