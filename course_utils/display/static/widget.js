// Joins canvas.js, which is placed before this file, to the sliders of an ipywidgets explorer.

// ipywidgets gives a slider's handle no name, and its index for a value, and writes that anew at each step.
function announce(explorer, sliders) {
  const update = () =>
    explorer.querySelectorAll(".noUi-handle").forEach((handle, number) => {
      const { name, stops } = sliders[number];
      const value = stops[Math.round(handle.ariaValueNow)];
      if (handle.ariaValueText !== value) Object.assign(handle, { ariaLabel: name, ariaValueText: value });
    });
  new MutationObserver(update).observe(explorer, { subtree: true, attributeFilter: ["aria-valuetext"] });
  update();
}

// Shift + Enter scrolls to the next cell, which can push the slider off the top.
function showIfJustRun(explorer) {
  const cells = [...(explorer.closest(".jp-Notebook")?.querySelectorAll(".jp-Cell") ?? [])];
  const next = cells[cells.indexOf(explorer.closest(".jp-Cell")) + 1];
  if (next?.classList.contains("jp-mod-active")) explorer.scrollIntoView({ block: "nearest" });
}

export default {
  render({ model, el }) {
    const content = model.get("content");
    const move = (number, index) => {
      model.set(`index${number}`, index); // the link takes it to the slider, with no wait for the kernel
      model.save_changes();
    };
    const show = mount(el, content, (index) => move(0, index));
    let steppers = [];
    const update = () => {
      const position = content.sliders.map((_, number) => model.get(`index${number}`));
      steppers.forEach((write, number) => write(position[number]));
      show(position);
    };
    model.on("change:index0", update);
    model.on("change:index1", update);
    update();

    const arrival = new ResizeObserver(() => {
      const explorer = el.closest(".cu-explorer");
      if (!explorer || !el.offsetHeight) return;
      arrival.disconnect();
      announce(explorer, content.sliders);
      const rows = explorer.querySelectorAll(".widget-slider");
      steppers = content.sliders.map((slider, number) => newStepper(rows[number], slider, (index) => move(number, index)));
      update();
      requestAnimationFrame(() => showIfJustRun(explorer));
    });
    arrival.observe(el);
  },
};
