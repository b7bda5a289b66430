// The page with the results of the scenarios' last run.

import { fill, h } from "/web/dom.js";
import { call, coalesce, count, editHref, shortPath, showError, studio } from "./api.js";

export function renderResults(results, { places = true } = {}) {
  return h("ul.scenario-results", null, results.map((r) => h("li", { "data-failed": Boolean(r.failure) },
    h("span.mark", { role: "img", "aria-label": r.failure ? "fails" : "passes" }, r.failure ? "✕" : "✓"),
    h("a", { href: editHref(r) }, r.name),
    places && h("small", { title: r.file }, `${shortPath(r.file)}:${r.line}`),
    r.failure && h("pre", null, r.failure.replaceAll(r.file, shortPath(r.file))))));
}

export function mount(root) {
  let results = [];
  const summary = h("p.hint", { role: "status" });
  const filter = h("input", { type: "search", placeholder: "Filter by name or file", "aria-label": "Filter", oninput: () => draw() });
  const list = h("div");
  fill(root, h(".column", null, h("header", null, h("div", null, h("h1", null, "Scenarios"), summary), filter), list));

  const draw = () => {
    const wanted = filter.value.toLowerCase();
    fill(list, results.length === 0 ? h("p.panel", null, "There are none yet. Play something at the table, and save it as a scenario.")
      : renderResults(results.filter((r) => `${r.name} ${shortPath(r.file)}`.toLowerCase().includes(wanted))));
  };
  const refresh = coalesce(async () => {
    const { running, passed, failed } = studio.status.tests;
    summary.textContent = running ? "Playing them again…" : `${count(passed, "passes", "pass")}, ${count(failed, "fails", "fail")}. They are played again, interpreted, after every edit.`;
    const now = await call("scenarios");
    if (JSON.stringify(now) === JSON.stringify(results) && list.hasChildNodes()) return;
    results = now;
    draw();
  });
  studio.addEventListener("status", () => root.hidden || refresh().catch(showError));
  return refresh;
}
