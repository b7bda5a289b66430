// Starts `cantrip lsp` once a file of a pack is open, and `cantrip dap` for each debug session.

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const packFiles = [
  { scheme: "file", language: "json" },
  { scheme: "file", language: "jsonc" },
  { scheme: "file", language: "go", pattern: "**/lib/*.go" },
];

/** @type {InstanceType<typeof LanguageClient> | undefined} */
let client;

/** Starts and stops wait for each other, since a client that is starting cannot be stopped. */
let lastChange = Promise.resolve();

/** @returns {string} The program of the setting cantrip.path. */
function program() {
  const setting = vscode.workspace.getConfiguration("cantrip").get("path", "").trim() || "cantrip";
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
  const expanded = setting.replace(/^~(?=[\\/])/, () => os.homedir()).replace("${workspaceFolder}", () => folder);
  return path.basename(expanded) === expanded ? expanded : path.resolve(folder, expanded);
}

/**
 * @param {string} file
 * @returns {boolean} Whether a folder above the file has a manifest.
 */
function isInPack(file) {
  const folder = path.dirname(file);
  return folder !== file && (fs.existsSync(path.join(folder, "pack.json")) || isInPack(folder));
}

/** Starts the server if it is needed. One that failed stays down until it is restarted. */
async function start() {
  const isNeeded = vscode.workspace.textDocuments.some((d) => vscode.languages.match(packFiles, d) > 0 && isInPack(d.uri.fsPath));
  if (client || !isNeeded) return;
  const command = program();
  client = new LanguageClient("cantrip", "Cantrip", { command, args: ["lsp"] }, { documentSelector: packFiles });
  try {
    await client.start();
  } catch (error) {
    vscode.window.showErrorMessage(`Cannot run "${command} lsp". Install Cantrip, or set cantrip.path. ${error}`);
  }
}

async function stop() {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose();
}

/**
 * @param {() => Promise<void>} change
 * @returns {Promise<void>} It is settled when the change is made.
 */
function inTurn(change) {
  lastChange = lastChange.then(change, change);
  return lastChange;
}

function restart() {
  inTurn(stop);
  return inTurn(start);
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("cantrip", {
      createDebugAdapterDescriptor: (session) => new vscode.DebugAdapterExecutable(program(), ["dap"], { cwd: session.workspaceFolder?.uri.fsPath }),
    }),
    vscode.commands.registerCommand("cantrip.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("cantrip.path") && restart()),
    vscode.workspace.onDidOpenTextDocument(() => inTurn(start)),
  );
  return inTurn(start);
}

module.exports = { activate, deactivate: () => inTurn(stop) };
