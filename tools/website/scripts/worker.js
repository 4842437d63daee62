// Python, away from the page, so that the page can stop it. The first message names its files.

const fail = () => postMessage({ failed: true });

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
      fail();
      throw error;
    }
  };
}

async function load(files) {
  watchDownloads();
  const [python, packages] = await Promise.all([
    import(`./${files.pyodide}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide()),
    fetch(files.packages).then((response) => response.arrayBuffer()),
  ]);
  python.setStdin({ error: true });
  python.unpackArchive(packages, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  return python.pyimport("checking");
}

let checking;
onmessage = async ({ data }) => {
  try {
    if (checking) return postMessage({ verdict: JSON.parse(checking.run(data.id, data.code, data.first)) });
    checking = await load(data);
    postMessage({});
  } catch {
    fail();
  }
};
