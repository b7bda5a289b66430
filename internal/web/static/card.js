import { bare, h, words } from "./dom.js";
import { cardTint, placeholderArt, cornerPairs, statOf, suits, symbolTint, sidewaysStats } from "./look.js";

// renderCard draws a card of a view, or a printed one. Without a name it is a back. Its size follows
// the CSS variable --card-width. With onNumber, each stat is a button that calls it with its view.Stat.
export function renderCard(card, game, { onNumber } = {}) {
  if (card?.name == null) return h(".card.back", { role: "img", "aria-label": "a hidden card" });
  const stats = card.stats ?? [];
  const named = (name) => stats.find((s) => bare(s.stat).toLowerCase() === name);
  const corner = cornerPairs.map((pair) => pair.map(named)).find((pair) => pair.every(Boolean)) ?? [];
  const suit = !card.image && !card.text && stats.find((s) => suits.has(s.value));
  const chips = stats.filter((s) => !corner.includes(s) && s.value !== "");
  const gained = (card.keywords ?? []).filter((word) => !(card.text ?? "").toLowerCase().includes(word.toLowerCase()));
  const [hue, saturation] = cardTint(game, card);

  return h(".card", {
    "data-card": card.card, "data-suit": suit && suit.value, "data-turned": sidewaysStats.some((name) => named(name)?.value === "true"),
    "data-busy": chips.length > 7, "data-wordy": (card.text?.length ?? 0) + 14 * chips.length > 120, "--hue": hue, "--saturation": `${saturation}%`,
  },
    h(".card-head", null, h("span.card-name", null, card.name), card.cost && h("span.card-cost", null, symbols(card.cost, game))),
    suit ? pips(card, suit) : [
      h(".card-art", null, card.image ? h("img", { src: artURL(card), alt: "", loading: "lazy" }) : placeholderArt(card.name)),
      card.type_line && h(".card-type", null, card.token && "Token ", card.type_line),
      card.keywords && h(".card-brief", null, card.keywords.join(", ")),
      h(".card-text", null, gained.length > 0 && h("p.card-keywords", null, gained.join(", ")),
        card.text?.split("\n").map((line) => h("p", null, symbols(line, game)))),
    ],
    h(".card-stats", null,
      card.face_down && h("span.stat.flag", null, "face down"),
      chips.filter((s) => s !== suit).map((s) => renderStat(s, game, { onNumber })),
      corner.length > 0 && h("span.card-corner", null, number(corner[0], onNumber), "/", number(corner[1], onNumber))));
}

const artURL = (card) => new URL(`../art/${encodeURIComponent(card.card)}`, import.meta.url);

// pips draws the rank and suit of a standard playing card.
function pips(card, suit) {
  const index = card.name.match(/^\d+|^./u)?.[0];
  return h(".card-pips", { "aria-hidden": "true" }, h("b", null, index, h("small", null, suits.get(suit.value))), h("i", null, suits.get(suit.value)));
}

// renderStat draws a stat of a card, a player or the game, with its name.
export function renderStat(stat, game, { onNumber } = {}) {
  const { kind, symbol } = statOf(game, stat.stat);
  const name = words(stat.stat);
  if (kind === "bool") return h("span.stat.flag", null, stat.value === "true" ? name : `not ${name}`);
  return h("span.stat", null, symbol ? symbols(`{${symbol}}`, game) : h("span.stat-name", null, name), " ", number(stat, onNumber));
}

function number(stat, onNumber) {
  const change = Math.sign(Number(stat.value) - Number(stat.printed));
  const suit = suits.get(stat.value);
  return h(onNumber ? "button.number" : "b.number", {
    "data-stat": stat.stat, "data-change": stat.faulted ? "fault" : ["down", null, "up"][change + 1],
    title: words(stat.stat) + (stat.printed ? `, printed ${stat.printed}` : "") + (stat.faulted ? ", which faults" : ""),
    onclick: onNumber && ((event) => {
      event.stopPropagation();
      onNumber(stat, event.currentTarget);
    }),
  }, suit && `${suit} `, stat.value);
}

// symbols draws each {G} of a text as a disc.
export function symbols(text, game) {
  return text.split(/\{([^{}\s]{1,5})\}/).map((part, i) => {
    if (i % 2 === 0) return part;
    const [hue, saturation] = symbolTint(game, part.split("/").at(-1)) ?? [40, 8];
    return h("span.symbol", { "--hue": hue, "--saturation": `${saturation}%` }, part);
  });
}
