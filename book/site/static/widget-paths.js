// Runs between require.js and the widget manager, and points both at the site's own copies.
{
  const script = document.currentScript;
  require.config({
    paths: {
      anywidget: new URL("lib/anywidget", script.src).href,
      "@jupyter-widgets/html-manager/dist": new URL(script.dataset.manager, script.src).href,
    },
  });
  // The manager typesets labels through MathJax 2's queue, which version 3 lacks.
  // Our labels are plain text, so the queue has nothing to do.
  const addQueue = () => window.MathJax && (window.MathJax.Hub ??= { Queue() {} });
  document.addEventListener("DOMContentLoaded", addQueue);
  window.addEventListener("load", addQueue);
}
