// JupyterLab loads an extension through an object with `init` and `get`. A bundler would write this
// file, but these modules import nothing from JupyterLab, and so need none.
{
  const lesson = new URL("lesson.js", document.currentScript.src).href;
  (window._JUPYTERLAB ??= {})["course-utils"] = {
    init() {},
    async get() {
      const { plugin } = await import(lesson);
      return () => ({ __esModule: true, default: plugin });
    },
  };
}
