// Shows the frame that the sliders select. It needs no kernel: jslink sets the index traits.
function render({ model, el }) {
  const figure = document.createElement("figure");
  const image = document.createElement("img");
  const caption = document.createElement("figcaption");
  figure.className = "sc-figure";
  figure.style.margin = "0";
  image.style.cssText = model.get("image_style");
  image.width = model.get("width");
  image.alt = model.get("alt");
  caption.setAttribute("aria-live", "polite");
  figure.append(image, caption);
  el.append(figure);

  const sizes = model.get("sizes");
  const update = () => {
    const frame = sizes.reduce((at, size, i) => at * size + model.get(`index_${i}`), 0);
    [image.src, caption.textContent] = model.get("frames")[frame];
  };
  sizes.forEach((_, i) => model.on(`change:index_${i}`, update));
  model.on("change:frames", update);
  update();

  // ipywidgets leaves a slider's handle without a name that a screen reader can speak.
  setTimeout(() => {
    for (const slider of el.closest(".sc-explorer")?.querySelectorAll(".widget-slider") ?? []) {
      const name = slider.querySelector("label").textContent;
      slider.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
    }
  }, 500);
}

export default { render };
