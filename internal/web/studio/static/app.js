// The shell: the bar, the files' problems, and the page that the address names.

import { fill, h } from "/web/dom.js";
import { call, coalesce, count, editHref, href, shortPath, showError, studio } from "./api.js";

// A page's module exports mount(element), which is called once and returns show(parameters).
// That is called whenever the page is opened, and after each reload while it is open.
const pages = [
  { path: "cards", title: "Cards", module: "./gallery.js" },
  { path: "edit", under: "cards", module: "./editpage.js" },
  { path: "table", title: "Table", module: "./tablepage.js" },
  { path: "scenarios", title: "Scenarios", module: "./scenarios.js" },
  { path: "decks", title: "Decks", module: "./decks.js" },
  { path: "balance", title: "Balance", module: "./balance.js" },
  { path: "print", title: "Print", module: "./print.js" },
];

const name = h("b.pack-name");
const links = pages.filter((page) => page.title).map((page, i) =>
  h("a", { href: href(page.path), "data-path": page.path, accesskey: i + 1 }, page.title));
const state = h(".state-line", { role: "status" });
const problems = h("section.pack-problems", { role: "alert", hidden: true });
const main = h("main.pages");
fill(document.body,
  h("header.top", null, h("a.brand", { href: href("cards"), "aria-label": "Cantrip studio" }, h("img", { src: "/web/icon.svg", alt: "" }), name),
    h("nav", { "aria-label": "Pages" }, links), state),
  problems, main);

const route = coalesce(async () => {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const page = pages.find((p) => p.path === path) ?? pages[0];
  if (!page.show) {
    const { mount } = await import(page.module);
    page.element = main.appendChild(h(`.page.${page.path}-page`));
    page.show = mount(page.element);
  }
  for (const other of pages) if (other.element) other.element.hidden = other !== page;
  for (const link of links) {
    link.ariaCurrent = link.dataset.path === (page.under ?? page.path) ? "page" : null;
    if (link.dataset.path === page.path) link.href = location.hash || link.href;
  }
  document.title = `${page.title ?? "Editor"} · ${studio.status.name} · Cantrip`;
  await Promise.resolve(page.show(Object.fromEntries(new URLSearchParams(query)))).catch(showError);
});

let warningsOpen = false;

function showStatus() {
  const { name: pack, read_only: readOnly, broken, problems: list, tests } = studio.status;
  const toggle = () => {
    warningsOpen = !warningsOpen;
    showStatus();
    state.querySelector("button").focus();
  };
  name.textContent = pack;
  fill(state,
    readOnly && h("span.tag.read-only", { title: readOnly }, "read-only"),
    !broken && list.length > 0 && h("button.tag", { onclick: toggle, "aria-expanded": String(warningsOpen) }, count(list.length, "warning")),
    h("a.status-light", { href: href("scenarios"), "data-state": broken || tests.failed > 0 ? "bad" : tests.running ? "busy" : "good" },
      broken ? "broken" : tests.running ? "testing" : tests.failed > 0 ? count(tests.failed, "scenario fails", "scenarios fail")
        : tests.passed > 0 ? count(tests.passed, "scenario passes", "scenarios pass") : "no errors"));
  problems.hidden = !broken && !(warningsOpen && list.length > 0);
  problems.toggleAttribute("data-broken", broken);
  fill(problems, broken && h("p", null, h("b", null, "The files have errors."), " The last good version keeps running."),
    h("ul", null, list.filter((p) => !broken || p.severity === "error").map((p) => h("li", null,
      h(/(?<!pack)\.json$/i.test(p.file) ? "a" : "span", { href: editHref(p), title: p.file }, `${shortPath(p.file)}:${p.line}:${p.col}`),
      " ", p.card && h("b", null, `${p.card}: `), p.message, p.source && h("code", null, p.source.trim())))));
}

const receive = coalesce(async (status, reconnected) => {
  const reloaded = reconnected || status.version !== studio.status?.version;
  if (reloaded) studio.game = await call("game");
  studio.status = status;
  showStatus();
  studio.dispatchEvent(new Event("status"));
  if (reloaded) route();
});

// A browser has few connections for one server, so a hidden tab closes its event stream.
let events;
function listen() {
  events?.close();
  if (document.hidden && studio.status) return;
  let fresh = true;
  events = new EventSource("/api/status");
  events.onmessage = ({ data }) => {
    receive(JSON.parse(data), fresh).catch(showError);
    fresh = false;
  };
  events.onerror = () => {
    fresh = true;
    fill(state, h("span.status-light", { "data-state": "bad" }, "not connected"));
  };
}

addEventListener("hashchange", () => studio.status && route());
document.addEventListener("visibilitychange", listen);
listen();
