// What a card looks like follows from the names that its pack uses, so no pack needs to describe it.

import { bare } from "./dom.js";

// tints are the hue and saturation of each colour word.
const tints = new Map(Object.entries({
  white: [44, 48], yellow: [50, 75], gold: [40, 70], orange: [26, 75], red: [8, 62], pink: [335, 55], purple: [275, 40],
  blue: [208, 58], green: [135, 36], brown: [26, 35], black: [265, 12], grey: [215, 8], gray: [215, 8],
}));

export const suits = new Map(Object.entries({ clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" }));

// cornerPairs are the stats that are printed together in a card's corner.
export const cornerPairs = [["power", "toughness"], ["attack", "health"], ["attack", "defense"], ["attack", "defence"]];

// sidewaysStats are the stats that turn a card sideways.
export const sidewaysStats = ["tapped", "exhausted"];

// pileZones matches the names of the face-up zones that are drawn as a pile.
export const pileZones = /deck|library|grave|discard|exile|trash|waste|pile/i;

export const statOf = (game, id) => game.stats.find((stat) => stat.id === id) ?? { id };

export function hash(text) {
  let n = 2166136261;
  for (const char of text) n = Math.imul(n ^ char.codePointAt(0), 16777619);
  return (n ^ (n >>> 15)) >>> 0;
}

// symbolTint returns the tint of a resource whose stat is named for a colour.
export function symbolTint(game, symbol) {
  const stat = game.stats.find((s) => s.symbol === symbol);
  return stat && tints.get(bare(stat.id).toLowerCase());
}

// cardTint goes by a colour among the card's stats or in its cost, then in its text, then by its type.
export function cardTint(game, card) {
  const inSymbols = (text) => [...(text ?? "").matchAll(/[A-Za-z]+/g)].map(([symbol]) => symbolTint(game, symbol));
  const inStats = (card.stats ?? []).map((s) => tints.get(s.value.toLowerCase()) ?? (s.value === "1" && tints.get(bare(s.stat))));
  let found = [...inSymbols(card.cost), ...inStats].filter(Boolean);
  if (!found.length && !card.cost) found = inSymbols(card.text?.match(/\{.+?\}/g)?.join()).filter(Boolean);
  if (found.length) return new Set(found).size > 1 ? tints.get("gold") : found[0];
  if (game.stats.some((s) => s.symbol && symbolTint(game, s.symbol))) return tints.get("grey");
  return [hash(card.types?.join(" ") || card.name) % 360, 32];
}

// placeholderArt draws a picture for a card that has none, always the same for one name.
export function placeholderArt(name) {
  let state = hash(name) || 1;
  const random = (low, high) => {
    state = Math.imul(state, 48271) + 11 >>> 0;
    return low + (state >>> 8) / 2 ** 24 * (high - low);
  };
  const shape = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  };
  const picture = shape("svg", { viewBox: "0 0 100 60", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true });
  picture.append(shape("circle", { class: "sun", cx: random(14, 86), cy: random(16, 28), r: random(5, 11) }));
  const step = random(9, 26);
  for (let ridge = 0; ridge < 3; ridge++) {
    let points = "-30,60";
    for (let x = -random(0, step); x < 130; x += random(step / 2, step * 1.5)) {
      points += ` ${x.toFixed(1)},${(random(20, 38 - ridge * 3) + ridge * 11).toFixed(1)}`;
    }
    picture.append(shape("polygon", { class: `ridge${ridge}`, points: `${points} 130,60` }));
  }
  return picture;
}
