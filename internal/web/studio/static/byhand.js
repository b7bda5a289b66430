// The forms that change the table by hand, and the explanation of a value.

import { renderCard } from "/web/card.js";
import { bare, fill, h, seatName, words } from "/web/dom.js";
import { call, coalesce, count, studio } from "./api.js";

// form makes a form that shows the error if submit rejects.
function form(className, submit, ...children) {
  const failure = h("p.error", { role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event).catch((error) => { failure.textContent = error.message; });
  };
  return h(`form.${className}`, { onsubmit }, children, failure);
}

function zoneSelect(view, label, chosen, ...more) {
  const select = h("select", { "aria-label": label }, view.zones.map((zone, i) =>
    h("option", { value: i, selected: zone === chosen }, `${zone.seat < 0 ? "the" : `${seatName(zone.seat)}'s`} ${words(zone.zone)}`)), more);
  return [select, () => ({ zone: view.zones[select.value]?.zone ?? "", seat: view.zones[select.value]?.seat ?? -1 })];
}

export function moveForm(view, move) {
  const [select, destination] = zoneSelect(view, "Move to", null, h("option", { value: "" }, "out of the game"));
  return form("mover", () => move(destination()), h(".row", null, select, h("button", null, "Move")));
}

export function cardPicker(view, zone, put) {
  const own = view.zones.filter((z) => z.seat === view.seat);
  const [select, destination] = zoneSelect(view, "Where", zone ?? own.find((z) => bare(z.zone) === "hand") ?? own[0]);
  const found = h(".picks");
  const note = h("p.hint", { role: "status" });
  let first;
  const search = coalesce(async () => {
    const { tiles, total, problems } = await call("search", { query: input.value, offset: 0, limit: 10 }).catch((error) => ({ tiles: [], problems: [error] }));
    const cards = tiles.filter((tile) => tile.kind === "card");
    first = cards[0]?.card;
    note.textContent = problems?.[0].message ?? (total > tiles.length ? `The first of ${count(total, "card")}.` : `${count(total, "card")}.`);
    fill(found, cards.map((card) => h("button.pick", { value: card.card, "aria-label": card.name }, renderCard(card, studio.game))));
  });
  const input = h("input", { type: "search", placeholder: "Search, then Enter for the first", "aria-label": "Search", spellcheck: "false", oninput: () => search() });
  search();
  const submit = async ({ submitter }) => {
    const card = submitter?.value || await search().then(() => first);
    if (card) await put(card, destination());
  };
  // Enter in a field presses a form's first button.
  return form("picker", submit, h(".row", null, input, select, h("button.primary", null, "Put")), found, note);
}

export function explanation({ base, own, reasons, value }, printed = base, set) {
  const input = h("input", { value: base, "aria-label": "Base value" });
  const row = (change, source, note, counted) => h("tr", { "data-counted": counted }, h("th", { scope: "row" }, change), h("td", null, source), h("td", null, note));
  const [inScope, outOfScope] = [false, true].map((is) => (reasons ?? []).filter((r) => r.verdict.includes("reach") === is));
  const rows = (list) => list.map((r) => row(r.change, r.source, r.verdict, r.verdict === "counts"));
  return [
    h("table.why", null, h("tbody", null, row(base, own ? "its own value" : "printed", printed !== base && (own ? `it prints ${printed}` : `as ${printed}`), true), rows(inScope)), h("tfoot", null, row(value, "now", "", true))),
    outOfScope.length > 0 && h("details", null, h("summary.hint", null, count(outOfScope.length, "modifier does not reach it", "modifiers do not reach it")), h("table.why", null, rows(outOfScope))),
    form("mover", () => set(input.value), h(".row", null, input, h("button", null, "Set the base value"))),
  ];
}
