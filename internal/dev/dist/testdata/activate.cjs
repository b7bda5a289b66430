// Activates the packaged extension against a mock of VS Code, with the real language client and
// server. The argument is a folder with extension/, "my tools/cantrip" and the pack game/.

const assert = require("node:assert/strict");
const Module = require("node:module");
const path = require("node:path");

const folder = process.argv[2];
const manifest = require(path.join(folder, "extension/package.json"));
setTimeout(() => assert.fail("the extension hangs"), 120_000).unref();

/** The arguments of each call of VS Code's API, by the function's name. */
const calls = {};

/** Returns an object whose missing members record their calls, and can be extended as classes. */
function mock(members = {}) {
  const member = (name) =>
    function (...args) {
      (calls[name] ??= []).push(args);
      return new.target ? undefined : mock();
    };
  return new Proxy(members, {
    get: (target, name) => (name in target || name === "then" ? target[name] : (target[name] = member(name))),
  });
}

const uriOf = (name) => ({ scheme: "file", fsPath: path.join(folder, name), toString: () => `file://${path.join(folder, name)}` });
const documentOf = (name) => ({ uri: uriOf(name), languageId: "json", version: 1, getText: () => "[]" });
const workspaceFolder = { uri: uriOf("."), name: "packs" };
const textDocuments = [documentOf("extension/package.json")];
let setting = "./missing";
const vscode = mock({
  __esModule: true,
  version: manifest.engines.vscode.slice(1),
  env: { appName: "Mock", language: "en" },
  EventEmitter: function () {
    return mock();
  },
  Disposable: class {
    dispose() {}
  },
  Uri: { file: (file) => uriOf(path.relative(folder, file)) },
  CodeActionKind: mock({ Empty: { append: () => ({}) } }),
  commands: mock(),
  debug: mock(),
  languages: mock({ match: (selector, d) => selector.filter((filter) => filter.language === d.languageId).length }),
  window: mock({ tabGroups: mock({ all: [] }), visibleTextEditors: [], activeTextEditor: undefined, showErrorMessage: async (text) => void errors.push(text) }),
  workspace: mock({
    textDocuments,
    notebookDocuments: [],
    workspaceFolders: [workspaceFolder],
    getConfiguration: () => ({ get: (key, fallback) => (key === "path" ? setting : fallback) }),
  }),
});
const errors = [];
const load = Module._load;
Module._load = (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest));

async function main() {
  const extension = require(path.join(folder, "extension", manifest.main));
  await extension.activate({ subscriptions: [] });
  assert.deepEqual(errors, [], "nothing is started for a file outside any pack");

  textDocuments.push(documentOf("game/cards.json"));
  await calls.onDidOpenTextDocument[0][0]();
  assert.match(errors.join("\n"), /Cannot run ".*missing lsp".*cantrip\.path/);

  errors.length = 0;
  setting = "${workspaceFolder}/my tools/cantrip";
  await calls.onDidChangeConfiguration[0][0]({ affectsConfiguration: (name) => name in manifest.contributes.configuration.properties });
  assert.deepEqual(errors, []);
  // The client registers this only once the server has offered it.
  const [[selector]] = calls.registerDocumentFormattingEditProvider;
  assert.deepEqual(selector.map((filter) => filter.language), manifest.contributes.breakpoints.map((b) => b.language));

  const [[type, factory]] = calls.registerDebugAdapterDescriptorFactory;
  assert.equal(type, manifest.contributes.debuggers[0].type);
  factory.createDebugAdapterDescriptor({ workspaceFolder });
  assert.deepEqual(calls.DebugAdapterExecutable, [[path.join(folder, "my tools/cantrip"), ["dap"], { cwd: folder }]]);

  const [[command, restart]] = calls.registerCommand;
  assert.equal(command, manifest.contributes.commands[0].command);
  await restart();
  assert.equal(calls.registerDocumentFormattingEditProvider.length, 2);
  await extension.deactivate();
  process.exitCode = 0;
}

process.exitCode = 1;
main();
