// The gallery shows a page of what a query finds.

import { renderCard } from "/web/card.js";
import { fill, h } from "/web/dom.js";
import { call, coalesce, count, editHref, href, studio } from "./api.js";

const pageSize = 60;
const narrow = matchMedia("(width <= 820px)");

// renderTile draws a card, or a plain label for a definition of another kind.
export function renderTile(tile) {
  if (tile.kind === "card" || tile.kind === "group") return renderCard(tile, studio.game);
  return h(".other-tile", null, h("span.tag", null, tile.kind), h("h3", null, tile.name), h("p", null, tile.text));
}

export function mount(root) {
  let shown = { q: "", page: 1, version: 0 };
  const input = h("input.query", {
    type: "search", "aria-label": "Search", "aria-keyshortcuts": "/", placeholder: "Search: a name, t:type, o:text, power>2, uses:Card",
    spellcheck: "false", autocapitalize: "off",
    oninput: () => location.replace(href("cards", { q: input.value })),
    onkeydown: (event) => ["Enter", "ArrowDown"].includes(event.key) && (event.preventDefault(), grid.querySelector("a")?.focus()),
  });
  const total = h("span.hint.total", { role: "status" });
  const queryProblems = h(".query-problems");
  const grid = h(".tiles", { onkeydown: moveFocus });
  const pager = h("nav.pager", { "aria-label": "Pages of results" });
  const facetList = h(".facet-list");
  const facetPanel = h("details.facets", { open: !narrow.matches }, h("summary", null, "Browse"), facetList);
  const add = h("button", { onclick: () => askName(root) }, "New card");
  const results = h(".results", null, queryProblems, grid, pager);
  fill(root, h(".search-bar", null, input, total, add), results, facetPanel);

  narrow.addEventListener("change", () => { facetPanel.open = !narrow.matches; });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || root.hidden || event.target.closest("input, dialog")) return;
    event.preventDefault();
    input.select();
  });

  const load = coalesce(async (q, page) => {
    const { version, read_only: readOnly } = studio.status;
    const found = await call("search", { query: q, offset: (page - 1) * pageSize, limit: pageSize });
    const wrong = found.problems?.some((p) => p.severity === "error");
    fill(queryProblems, readOnly && h("p.hint", null, `${readOnly}.`),
      found.problems?.map((p) => h(p.severity === "error" ? "p.error" : "p.hint", null, `Column ${p.col}: ${p.message}`)));
    add.hidden = Boolean(readOnly);
    input.ariaInvalid = String(Boolean(wrong));
    // While a query is half typed, what the last one found stays.
    if (!wrong) {
      const focused = grid.contains(document.activeElement) && document.activeElement.hash;
      total.textContent = count(found.total, "result");
      fill(grid, found.tiles.map((tile) => h("a.tile", { href: editHref({ id: tile.card, kind: tile.kind }), tabindex: -1, "aria-label": tile.name }, renderTile(tile))),
        found.total === 0 && h("p.hint", null, "Nothing matches."));
      const kept = [...grid.children].find((tile) => tile.hash === focused);
      (kept ?? grid.querySelector("a"))?.setAttribute("tabindex", 0);
      kept?.focus();
      const paging = pager.contains(document.activeElement);
      fill(pager, renderPager(q, page, Math.ceil(found.total / pageSize)));
      if (q !== shown.q || page !== shown.page) results.scrollTop = root.scrollTop = 0;
      if (paging) grid.querySelector("a")?.focus();
    }
    if (version !== shown.version) fill(facetList, (await call("facets")).map(renderFacet));
    for (const link of facetList.querySelectorAll("a")) link.ariaCurrent = link.dataset.query === q ? "true" : null;
    shown = { q, page, version };
  });

  return ({ q = "", page }) => {
    if (document.activeElement !== input) input.value = q;
    if (narrow.matches && q !== shown.q) facetPanel.open = false;
    load(q, Math.max(Math.trunc(Number(page)) || 1, 1)).catch((error) => fill(queryProblems, h("p.error", null, error.message)));
  };
}

function renderFacet({ title, values }) {
  const links = values.map(({ name, query, count: n }) =>
    h("a", { href: href("cards", { q: query }), "data-query": query }, h("span", null, name), h("small", null, n.toLocaleString("en"))));
  const rest = links.length > 8 ? links.splice(6) : [];
  return h("section", null, h("h3", null, title), links, rest.length > 0 && h("details", null, h("summary", null, `${rest.length} more`), rest));
}

function renderPager(q, page, pages) {
  if (pages < 2 && page < 2) return [];
  const to = (n) => href("cards", { q, page: n > 1 && n });
  const jump = h("input", { type: "number", min: 1, max: pages, value: page, "aria-label": "Page", onchange: () => jump.reportValidity() && (location.hash = to(jump.valueAsNumber)) });
  return [page > 1 && h("a.button", { href: to(Math.min(page - 1, pages)) }, "Previous"), jump, h("span.hint", null, `of ${pages}`),
    page < pages && h("a.button", { href: to(page + 1) }, "Next")];
}

// moveFocus makes the grid one stop for Tab, within which the arrows move.
export function moveFocus(event) {
  const tiles = [...event.currentTarget.children];
  const across = tiles.filter((tile) => tile.offsetTop === tiles[0].offsetTop).length;
  const next = tiles[tiles.indexOf(event.target) + { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key]];
  if (!next || event.altKey) return;
  event.preventDefault();
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

function askName(root) {
  const name = h("input", { required: true, "aria-label": "Name", placeholder: "Name" });
  const failure = h("p.error", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      location.hash = editHref(await call("new-card", { name: name.value }));
      dialog.close();
    } catch (error) {
      failure.textContent = error.message;
    }
  };
  const dialog = h("dialog.sheet", { "aria-label": "New card", onclose: () => dialog.remove() }, h("form.sheet-body", { onsubmit },
    h("h2", null, "New card"), name, h("p.hint", null, "It goes at the end of cards.json."), failure,
    h(".row", null, h("button.primary", null, "Add"), h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"))));
  root.appendChild(dialog).showModal();
}
