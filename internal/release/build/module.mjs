// A game made with Cantrip, for browsers, workers and Node.
//
//   import { load } from "./game.mjs";
//   const game = await load();
//   const reply = game.request({ op: "new", bots: [1] });
//
// Node also runs this file as the game's command line: node game.mjs sim

const isNode = typeof globalThis.process?.versions?.node === "string" && typeof document === "undefined";

// Bundlers would look for a module whose name they can read.
const builtin = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ ["node", name].join(":"));

/**
 * Starts a session. Each has a game and memory of its own.
 *
 * @param {object} [options]
 * @param {string | URL | Response | BufferSource | WebAssembly.Module} [options.wasm]
 *   The program, if it does not lie beside this file.
 * @param {string[]} [options.args] Flags of the client command, such as --update.
 * @param {(text: string) => void} [options.onStderr] Gets warnings and the details of faults.
 */
export async function load({ wasm, args = [], onStderr = (text) => console.error(text.trimEnd()) } = {}) {
  let complaints = "";
  let report = (text) => { complaints += text; };
  const { go, own, run } = await prepare(wasm, ["client", ...args]);
  own.fs = withStderr(own.fs, (text) => report(text));
  go.exit = () => {};
  const [handle, stop] = await new Promise((resolve, reject) => {
    own.cantripReady = (...functions) => resolve(functions);
    run().then(() => reject(new Error(complaints.trim() || "the game did not start")), reject);
  });
  report = onStderr;
  if (complaints) report(complaints);

  let ended = "";
  const refusal = (code, message) => ({ ok: false, error: { code, message } });
  const send = (text) => {
    try {
      const reply = ended ? undefined : handle(String(text));
      if (typeof reply === "string") return reply;
      ended ||= "the game's program has ended";
    } catch (error) {
      ended = `the game's program has ended: ${error}`;
    }
    return JSON.stringify(refusal("internal", ended));
  };
  return {
    /** Takes a request as JSON text and returns the reply as JSON text. */
    send,
    /** Takes a request as an object and returns the reply as an object. */
    request(request) {
      let text;
      try {
        text = JSON.stringify(request, (_, value) => (typeof value === "bigint" ? String(value) : value));
      } catch (error) {
        return refusal("request", error.message);
      }
      return JSON.parse(send(text));
    },
    /** Ends the session's program, so that its memory can be collected. */
    close() {
      if (!ended) stop();
      ended = "the session is closed";
    },
  };
}

// Go cannot wait for the event loop during a request, so standard error is
// written at once.
function withStderr(fs, print) {
  const decoder = new TextDecoder();
  const writeSync = (fd, bytes) => {
    if (fd !== 2) return fs.writeSync(fd, bytes);
    print(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  };
  const write = (fd, bytes, offset, length, position, done) =>
    fd === 2 ? done(null, writeSync(fd, bytes)) : fs.write(fd, bytes, offset, length, position, done);
  return { ...fs, write, writeSync };
}

// Go's support code defines globals, among them a "process" that misleads other
// libraries. So each program gets a global object of its own, over the real one.
async function prepare(wasm, args) {
  const own = { fs: undefined, process: undefined, path: undefined, cantripReady: undefined, fetch: globalThis.fetch?.bind(globalThis) };
  const address = new URL("WASM", import.meta.url);
  let source = wasm ?? address;
  if (isNode) {
    own.fs = (await builtin("fs")).default;
    own.path = (await builtin("path")).default;
    // Go will not download in a process that is called node.
    own.process = Object.create(process, { argv0: { value: "cantrip" } });
    if (source.protocol === "file:" || (typeof source === "string" && !/^https?:/i.test(source))) {
      source = own.fs.readFileSync(source);
    }
  }
  if (typeof source === "string" || source instanceof URL) source = await fetch(source);
  if (typeof source.arrayBuffer === "function") {
    if (source.ok === false) throw new Error(`${source.url}: ${source.status} ${source.statusText}`);
    source = await source.arrayBuffer();
  }
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);

  defineGo(
    new Proxy(own, { get: (_, name) => (name in own ? own[name] : globalThis[name]) }),
    { writeSync: (fd, bytes) => own.fs.writeSync(fd, bytes) },
    // A timer that outlives the program would throw where nobody can catch it.
    (wake, delay) => setTimeout(() => go.exited || wake(), delay),
  );
  const go = new own.Go();
  go.argv = [decodeURIComponent(address.pathname.split("/").pop()), ...args];
  const instance = await WebAssembly.instantiate(module, go.importObject);
  return { go, own, run: () => go.run(instance) };
}

async function runIfMain() {
  const [fs, url] = await Promise.all([builtin("fs"), builtin("url")]);
  const script = process.argv[1];
  if (!script || !import.meta.url.startsWith("file:") || !fs.existsSync(script)) return;
  if (fs.realpathSync(script) !== fs.realpathSync(url.fileURLToPath(import.meta.url))) return;
  const { go, run } = await prepare(undefined, process.argv.slice(2));
  go.exit = (status) => process.exit(status);
  await run();
}

if (isNode) {
  runIfMain().catch((error) => {
    console.error(error.message);
    process.exit(2);
  });
}

// What follows is wasm_exec.js, from the Go toolchain that built the program.
function defineGo(globalThis, fs, setTimeout) {
// WASM_EXEC
}
