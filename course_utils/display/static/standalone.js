// Joins canvas.js, which is placed before this file, to plain range inputs.

for (const element of document.querySelectorAll("[data-explorer]")) {
  const content = JSON.parse(element.dataset.explorer);
  const position = content.start;
  const controls = child(element, "div");
  const show = mount(child(element, "div"), content);
  content.sliders.forEach(({ name, stops }, number) => {
    const row = child(controls, "div", { className: "cu-slider" });
    child(row, "span", { textContent: name });
    const input = child(row, "input", { type: "range", max: stops.length - 1, value: position[number], ariaLabel: name });
    input.autocomplete = "off"; // or after Back, the browser moves the handle and not the picture
    const readout = child(row, "span");
    input.oninput = () => {
      position[number] = input.valueAsNumber;
      readout.textContent = input.ariaValueText = stops[position[number]];
      show(position);
    };
    input.oninput();
  });
}
