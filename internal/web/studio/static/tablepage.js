// The table, with the designer's tools and an editor beside it.

import { bare, fill, h, seatName } from "/web/dom.js";
import { Table } from "/web/table.js";
import { call, complain, editHref, latest, shortPath, toast } from "./api.js";
import { explanation, mover, picker } from "./byhand.js";
import { Editor } from "./editor.js";
import { highlight } from "./highlight.js";
import { setup } from "./setup.js";

export function mount(root) {
  let scene = null;
  let viewer = null;
  let acts = 0;
  const felt = h("div");
  const lobby = h(".lobby");
  const notices = h(".table-notices", { role: "alert" });
  const drawer = h("aside.drawer", { hidden: true, "aria-label": "Editor", onkeydown: (event) => event.key === "Escape" && closeEditor() });
  fill(root, h(".table-side", null, notices, lobby, felt), drawer);

  const editor = new Editor(drawer);
  const closeEditor = () => {
    drawer.hidden = true;
    felt.querySelector(".prompt").focus();
  };
  editor.tools.append(h("button.quiet", { onclick: closeEditor, "aria-label": "Close the editor", title: "Esc" }, "✕"));
  const edit = async (card) => {
    table.closeSheet();
    drawer.hidden = false;
    await editor.open({ id: card.card, kind: "card" });
    editor.focus();
  };

  // act does something at the table, and throws if that is refused.
  const act = async (name, request = {}) => {
    const asked = name === "view" ? acts : ++acts;
    const next = await call(`table/${name}`, { do: request, viewer });
    if (name !== "view") table.closeSheet();
    // A view that was asked for earlier may arrive later.
    if (name !== "view" || asked === acts) show(next);
  };
  const refresh = latest(() => act("view"));
  const attempt = (name, request) => act(name, request).catch((error) => {
    complain(error);
    return refresh().catch(complain);
  });
  const start = (request) => {
    viewer = null;
    return act("start", request).then(() => felt.querySelector(".prompt").focus());
  };
  const spotOf = (card) => {
    const zone = scene.view.zones.find((z) => z.cards?.includes(card));
    return { zone: zone.zone, seat: zone.seat, position: card.position };
  };

  const table = new Table(felt, {
    onAnswer: (answer) => attempt("answer", { serial: scene.serial, seat: scene.view.seat, answer }),
    onNumber: ({ stat, card, seat }) => {
      const request = { of: card ? spotOf(card) : { seat }, stat };
      const whose = card?.name ?? (seat < 0 ? "The game" : seatName(seat));
      call("table/why", request).then((why) => table.openSheet(`${whose}: ${bare(stat)} is ${why.value}`,
        explanation(why, card?.stats.find((s) => s.stat === stat).printed, (value) => act("set", { ...request, value }))), complain);
    },
    onCard: (card) => {
      const from = spotOf(card);
      return [card.card && h("button.option.edit-card", { onclick: () => edit(card) }, "Edit this card"), mover(scene.view, (to) => act("put", { from, to }))];
    },
    onZone: (zone) => h("button.option", { onclick: () => put(zone) }, "Put a card here…"),
  });

  const put = (zone) => {
    const form = picker(scene.view, zone, (card, to) => act("put", { card, to }));
    table.openSheet("Put a card on the table", form);
    form.querySelector("input").focus();
  };
  const saveScenario = async () => {
    try {
      const saved = await call("table/scenario");
      if (saved.file) toast(["Saved ", h("a", { href: editHref(saved) }, saved.name), ` in ${shortPath(saved.file)}.`]);
      else table.openSheet("The scenario", h("p.hint", null, "This pack is read-only, so here it is to copy."), h("pre.listing", { tabindex: 0 }, highlight(saved.source)));
    } catch (error) {
      complain(error);
    }
  };
  const tool = (key, label, onclick) => h("button", { onclick, "aria-keyshortcuts": key, title: `${label} (${key.toUpperCase()})` }, label);
  const undo = tool("u", "Undo", () => attempt("undo"));
  const seats = h("select", {
    "aria-label": "Whose view",
    onchange: () => {
      viewer = seats.value === "" ? null : Number(seats.value);
      refresh().catch(complain);
    },
  });
  table.tools.append(seats, undo, tool("p", "Put a card", () => put()), tool("s", "Save as scenario", saveScenario),
    tool("n", "New match", () => table.openSheet("New match", setup(scene, start))));
  document.addEventListener("keydown", (event) => {
    const busy = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea, dialog, .drawer");
    const button = !busy && felt.checkVisibility() && [...table.tools.children].find((b) => b.ariaKeyShortcuts === event.key);
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  function show(next) {
    scene = next;
    felt.hidden = !scene;
    lobby.hidden = Boolean(scene);
    fill(notices, scene?.behind && h("p", null, scene.behind),
      scene?.faults?.map((fault) => h("p.error", null, h("b", null, "A fault, so that answer was taken back. "), fault)));
    if (!scene) {
      if (!lobby.contains(document.activeElement)) fill(lobby, h(".panel", null, h("h1", null, "New match"), setup(null, start)));
      return;
    }
    const people = scene.bots.filter((bot) => !bot).length;
    table.show({ ...scene, names: scene.bots.map((bot, seat) => bot || (people > 1 ? `Player ${seat + 1}` : "You")) });
    undo.disabled = !scene.can_undo;
    seats.hidden = scene.bots.length < 2;
    fill(seats, h("option", { value: "" }, "Your view"), scene.bots.map((_, seat) => h("option", { value: seat, selected: seat === viewer }, `${seatName(seat)}'s view`)));
  }

  felt.hidden = true;
  return refresh;
}
