// Python, away from the page, so that the page can stop it. The first message names its files.

const fail = (failed) => postMessage({ failed });

// Pyodide fetches its own files, tells nothing of its progress, and may wait for ever if one fails.
function watchDownloads() {
  const plainFetch = fetch;
  let received = 0;
  const count = (chunk, next) => (postMessage({ received: (received += chunk.length) }), next.enqueue(chunk));
  self.fetch = async (address) => {
    try {
      const response = await plainFetch(address);
      if (!response.ok) throw new Error(`${address}: ${response.status}`);
      const bytes = await new Response(response.body.pipeThrough(new TransformStream({ transform: count }))).arrayBuffer();
      if (!`${address}`.endsWith(".wasm")) return new Response(bytes);
      if (!WebAssembly.validate(bytes)) throw new Error(`${address} is damaged`);
      return new Response(bytes, { headers: { "Content-Type": "application/wasm" } }); // some hosts give none
    } catch (error) {
      fail("download");
      throw error;
    }
  };
}

async function load(files) {
  watchDownloads();
  const notFetched = (error) => (fail("download"), Promise.reject(error));
  const [{ loadPyodide }] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(`./${files.pyodide}${name}`))).catch(notFetched);
  const [python, packages] = await Promise.all([loadPyodide(), fetch(files.packages).then((response) => response.arrayBuffer())]);
  python.setStdin({ error: true });
  python.unpackArchive(packages, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  return python;
}

let checking;
onmessage = async ({ data }) => {
  try {
    if (checking) return postMessage({ verdict: JSON.parse(checking.run(data.id, data.code, data.first, data.judge)) });
    const python = await load(data);
    const began = performance.now();
    checking = python.pyimport("checking");
    checking.warm_up();
    postMessage({ seconds: (performance.now() - began) / 1000 });
  } catch {
    fail("python");
  }
};
