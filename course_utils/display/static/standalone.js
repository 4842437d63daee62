// Joins canvas.js, which is placed before this file, to plain range inputs.

function mountExplorer(element) {
  const content = JSON.parse(element.dataset.explorer);
  const position = content.start;
  const controls = child(element, "div");
  const show = mount(child(element, "div"), content, (index) => movers[0](index));
  const movers = content.sliders.map((slider, number) => {
    const row = child(controls, "div", { className: "cu-slider" });
    child(row, "span", { textContent: slider.name });
    const input = child(row, "input", { type: "range", max: slider.stops.length - 1, ariaLabel: slider.name });
    input.autocomplete = "off"; // or after Back, the browser moves the handle and not the picture
    const move = (index) => {
      position[number] = input.value = index;
      input.ariaValueText = slider.stops[index];
      write(index);
      show(position);
    };
    const write = newStepper(row, slider, move);
    input.oninput = () => move(input.valueAsNumber);
    move(position[number]);
    return move;
  });
}

const mountExplorers = () => document.querySelectorAll("[data-explorer]:not(:has(.cu-canvas))").forEach(mountExplorer);
mountExplorers();
