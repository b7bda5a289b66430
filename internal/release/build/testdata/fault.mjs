// Plays the module named by the first argument, a game whose answer 0 recurses
// without end.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

const { load } = await import(pathToFileURL(process.argv[2]));
let complaints = "";
const game = await load({ onStderr: (text) => { complaints += text; } });
game.request({ op: "new" });
assert.equal(game.request({ op: "answer", answer: 0 }).error.code, "fault");
assert.match(complaints, /rules\.json/);
assert.ok(game.request({ op: "answer", answer: 1 }).ok);
