// Plays a whole game through the module named by the first argument. It prints
// each request and its reply, for a native release to be compared with.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const globals = Object.keys(globalThis);
const { load } = await import(pathToFileURL(process.argv[2]));
const game = await load();
const other = await load({ wasm: readFileSync(process.argv[2].replace(/mjs$/, "wasm")) });
assert.deepEqual(Object.keys(globalThis), globals);

function ask(request) {
  const reply = game.send(JSON.stringify(request));
  console.log(`${JSON.stringify(request)}\n${reply}`);
  assert.ok(JSON.parse(reply).ok, reply);
  return JSON.parse(reply);
}

// Ids count what a seat has seen since its match was loaded, so views of two
// matches are compared with theirs numbered in order of appearance.
function recount(view) {
  const ids = new Map();
  const count = (id) => ids.get(id) ?? ids.set(id, ids.size).get(id);
  return JSON.parse(JSON.stringify(view), (key, value) => (key === "id" ? count(value) : value));
}

let { view } = ask({ op: "new", seed: 3, id: "é😀" });
assert.equal(other.request({ op: "view" }).error.code, "no_game");
for (let n = 0; !view.result; n++) {
  if (n === 3) {
    const { save } = ask({ op: "save" });
    assert.deepEqual(recount(other.request({ op: "load", save }).view), recount(view));
    ask({ op: "undo" });
    ask({ op: "load", save });
  }
  const { options } = view.prompt;
  ({ view } = ask({ op: "answer", answer: options ? options[n % options.length].answer : 0 }));
}

const circular = {};
circular.op = circular;
for (const bad of [undefined, 7, circular]) assert.equal(game.request(bad).error.code, "request");
assert.ok(other.request({ op: "new", seed: 2n ** 64n - 1n }).ok);
game.close();
game.close();
assert.match(game.request({ op: "info" }).error.message, /closed/);
await assert.rejects(load({ args: ["--mod", "nowhere"] }), /nowhere is no folder/);
// The other session is left open, which must not keep Node from ending.
