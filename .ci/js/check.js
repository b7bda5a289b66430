// Checks every JavaScript file of the project that exempt.txt does not list: ESLint on
// all, and tsc on all but tests. `make lint` runs it, from the project's root.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

const tools = ".ci/js";
const scratch = "bin/js";
const testFile = /(^|\/)(test|tests|testdata)\/|[._]test\.[cm]?js$/;

/**
 * The JavaScript files that git tracks or would add.
 * @returns {string[]}
 */
function listFiles() {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", "*.js", "*.mjs", "*.cjs"];
  return execFileSync("git", args, { encoding: "utf8" }).split("\0").filter((file) => existsSync(file));
}

/**
 * @param {string[]} files
 * @returns {boolean} Whether they pass.
 */
function lint(files) {
  const args = ["--config", `${tools}/eslint.config.js`, "--max-warnings", "0", "--", ...files];
  return spawnSync(process.execPath, [`${tools}/node_modules/eslint/bin/eslint.js`, ...args], { stdio: "inherit" }).status === 0;
}

/**
 * @param {string[]} files
 * @param {string[]} exempt
 * @returns {boolean} Whether they pass.
 */
function checkTypes(files, exempt) {
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(scratch, { recursive: true });
  symlinkSync(resolve("internal/web/static"), `${scratch}/web`, "junction");
  const project = { extends: resolve(tools, "tsconfig.json"), files: files.map((file) => resolve(file)) };
  writeFileSync(`${scratch}/tsconfig.json`, JSON.stringify(project));
  const args = [`${tools}/node_modules/typescript/bin/tsc`, "--project", scratch, "--pretty", "false"];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: Infinity, stdio: ["ignore", "pipe", "inherit"] });

  // tsc also reports on the exempt files that others import, and has no option against it.
  // An error is a line that starts with FILE(LINE,COLUMN), and the indented lines after it.
  const all = stdout.replaceAll(`${scratch}/web/`, "internal/web/static/").split(/^(?=\S)/m).filter(Boolean);
  const errors = all.filter((error) => !exempt.some((file) => error.startsWith(`${file}(`)));
  process.stdout.write(errors.join(""));
  const finished = status === 0 || (status === 2 && all.length > 0);
  return finished && errors.length === 0;
}

const exempt = readFileSync(`${tools}/exempt.txt`, "utf8").split("\n").filter((line) => line && !line.startsWith("#"));
const all = listFiles();
const missing = exempt.filter((file) => !all.includes(file));
for (const file of missing) console.error(`${tools}/exempt.txt lists ${file}, which is gone: remove the line`);

const files = all.filter((file) => !exempt.includes(file));
const passed = [missing.length === 0, lint(files), checkTypes(files.filter((file) => !testFile.test(file)), exempt)];
process.exitCode = passed.every(Boolean) ? 0 : 1;
