// Print-and-play sheets: nine cards of 63 by 88 mm to a page, with cut marks.

import { renderCard } from "/web/card.js";
import { bare, fill, h } from "/web/dom.js";
import { call, coalesce, count, href, setting, studio } from "./api.js";

const perSheet = 9;
const maxCards = 999;
const papers = { a4: "A4", letter: "Letter" };

export function mount(root) {
  const go = () => location.replace(href("print", {
    deck: source.value, q: !source.value && query.value, copies: !source.value && copies.value !== "1" && copies.value, paper: paper.value, backs: backs.checked && "yes",
  }));
  const source = h("select", { onchange: go });
  const query = h("input", { type: "search", placeholder: "All cards", spellcheck: "false", oninput: go });
  const copies = h("input", { type: "number", min: 1, max: 99, onchange: go });
  const paper = h("select", { onchange: go }, Object.entries(papers).map(([value, text]) => h("option", { value }, text)));
  const backs = h("input", { type: "checkbox", onchange: go });
  const searchFields = [setting("Search", query), setting("Copies of each", copies)];
  const total = h("p.print-total", { role: "status" });
  const failure = h("p.error", { role: "alert" });
  const sheets = h(".papers");
  const print = h("button.primary", { type: "button", onclick: () => window.print() }, "Print");
  fill(root, h("form.settings", { onsubmit: (event) => event.preventDefault() },
    setting("Cards", source), searchFields, setting("Paper", paper), h("label.row", null, backs, "Backs, to print on both sides"), h(".row", null, print, total), failure,
    h("p.hint", null, "Print at 100%, or “actual size”. Each card is 63 × 88 mm, and fits a standard sleeve.")), h(".desk", null, sheets));
  new ResizeObserver(([{ contentRect }]) => sheets.style.setProperty("--zoom", Math.min(1, contentRect.width / 850) || 1)).observe(sheets.parentNode);

  return coalesce(async ({ deck = "", q = "", copies: each = "1", paper: size, backs: withBacks }) => {
    fill(source, h("option", { value: "" }, "Those that a search finds"), studio.game.decks.map(({ id }) => h("option", { value: id, selected: id === deck }, `The deck ${bare(id)}`)));
    if (document.activeElement !== query) query.value = q;
    copies.value = Math.min(Math.max(Math.trunc(Number(each)) || 1, 1), 99);
    paper.value = Object.hasOwn(papers, size) ? size : /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
    backs.checked = Boolean(withBacks);
    for (const element of searchFields) element.hidden = Boolean(deck);
    let faces, wanted;
    try {
      ({ faces, wanted } = await (deck ? ofDeck(deck) : ofSearch(q, copies.valueAsNumber)));
    } catch (error) {
      failure.textContent = error.message;
      return;
    }
    faces = faces.slice(0, maxCards);
    const pages = Array.from({ length: Math.ceil(faces.length / perSheet) }, (_, i) => faces.slice(i * perSheet, (i + 1) * perSheet));
    fill(sheets, pages.map((page) => [renderSheet(page, paper.value), withBacks && renderSheet(page.map(() => null), paper.value)]));
    for (const image of sheets.querySelectorAll("img")) image.loading = "eager";
    const cut = fitText(sheets);
    total.textContent = `${count(faces.length, "card")} on ${count(pages.length, "sheet")}`;
    failure.textContent = [wanted > faces.length && `These are the first ${faces.length} of ${count(wanted, "card")}. Narrow the search for the rest.`,
      cut.length > 0 && `The text does not fit on ${cut.join(", ")}.`].filter(Boolean).join(" ");
    print.disabled = faces.length === 0;
  });
}

async function ofDeck(id) {
  const { cards } = await call("deck/open", { id });
  const checked = await call("deck/check", { cards });
  const faces = cards.flatMap((line) => Array(line.count).fill(checked.cards[line.card]));
  return { faces, wanted: faces.length };
}

async function ofSearch(query, copies) {
  const found = await call("search", { query, offset: 0, limit: maxCards });
  const wrong = found.problems?.find((p) => p.severity === "error");
  if (wrong) throw new Error(wrong.message);
  const faces = found.tiles.filter((tile) => tile.kind === "card").flatMap((tile) => Array(copies).fill(tile));
  return { faces, wanted: found.total > found.tiles.length ? found.total * copies : faces.length };
}

// renderSheet lays cards edge to edge, so that one cut separates two. Backs run from the right, as the sheet is turned over.
function renderSheet(faces, paper) {
  const marks = [0, 1, 2, 3].flatMap((n) => ["top", "bottom", "left", "right"].map((side) => h(`i.cut.cut-${side}`, { "--n": n })));
  return h(".paper", { "data-paper": paper }, h(".nine", { "data-backs": faces[0] === null }, faces.map((face) => renderCard(face, studio.game)), marks));
}

// fitText shrinks text that overflows, since paper cannot scroll. It returns the names of the cards where that is not enough.
function fitText(sheets) {
  const overflows = (text) => text.scrollHeight > text.clientHeight + 1;
  let tight = [...sheets.querySelectorAll(".card-text")].filter(overflows);
  for (const size of [.8, .7, .6, .5]) {
    for (const text of tight) text.style.fontSize = `${size}em`;
    tight = tight.filter(overflows);
  }
  return [...new Set(tight.map((text) => text.parentNode.querySelector(".card-name").textContent))];
}
