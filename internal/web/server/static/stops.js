// The controls by which a seat says where it wants to be asked.

import { h } from "./web/dom.js";

/**
 * @typedef {{skip_own_turn: string[], skip_other_turns: string[], skip_own_items: boolean}} Stops
 * @typedef {{phases: string[], stack: boolean, stops: {own_turn: string[], other_turns: string[]}}} Game
 * @typedef {"stack" | "turn"} Until
 * @typedef {{kind: string, options?: {answer: number, declines?: boolean}[]}} Prompt
 * @typedef {{until?: Until, view: {prompt?: Prompt}}} State
 */

/** @type {Record<Until, string>} */
const ends = { stack: "a new play", turn: "my next turn" };

/** @type {Record<Until, string>} */
const explanations = {
  stack: "Pass until another player puts something on the stack, or your next turn begins",
  turn: "Pass until your next turn begins, whatever the others play",
};

/**
 * Whether a seat can be asked often enough for stops to be of use.
 * @param {Game} game
 * @returns {boolean}
 */
export const hasStops = ({ stack, stops }) => stack || stops.other_turns.length > 0 || stops.own_turn.length > 1;

/**
 * @param {Game} game
 * @param {Stops} stops
 * @param {(stops: Stops) => void} change Gets all the stops after each click.
 * @returns {HTMLElement}
 */
export function renderStops(game, stops, change) {
  const { own_turn: own, other_turns: others } = game.stops;
  /** @type {(key: "skip_own_turn" | "skip_other_turns", phase: string, whose: string) => HTMLElement} */
  const box = (key, phase, whose) => h("label", null,
    h("input", { type: "checkbox", name: key, value: phase, checked: !stops[key].includes(phase), "aria-label": `${phase}, ${whose}` }));
  /** @type {(name: string) => string[]} */
  const unticked = (name) => [...form.querySelectorAll(`[name="${name}"]:not(:checked)`)].map((input) => input.value);
  const onchange = () => change({
    skip_own_turn: unticked("skip_own_turn"), skip_other_turns: unticked("skip_other_turns"), skip_own_items: unticked("skip_own_items").length > 0,
  });
  const phases = game.phases.filter((phase) => own.includes(phase) || others.includes(phase));
  const form = h("form.stops", { onchange },
    h("p.hint", null, "Tick where you want to be asked. Elsewhere you pass even if you could act, so that nobody can read your hand from it."),
    phases.length > 0 && h("table", null,
      h("thead", null, h("tr", null, h("td"), h("th", { scope: "col" }, "My turn"), h("th", { scope: "col" }, "Others' turns"))),
      h("tbody", null, phases.map((phase) => h("tr", null,
        h("th", { scope: "row" }, phase),
        h("td", null, own.includes(phase) && box("skip_own_turn", phase, "in my turn")),
        h("td", null, others.includes(phase) && box("skip_other_turns", phase, "in others' turns")))))),
    game.stack && h("label", null,
      h("input", { type: "checkbox", name: "skip_own_items", checked: !stops.skip_own_items }), " After my own play, before it resolves"));
  return form;
}

/**
 * The buttons that pass for a while, or the one that ends that.
 * @param {Game} game
 * @param {State} state
 * @param {(answer: number, more: {until: Until}) => void} answer
 * @param {() => void} cancel
 * @returns {HTMLElement | false}
 */
export function renderPassUntil(game, { until, view: { prompt } }, answer, cancel) {
  if (until && !prompt) return h(".pass-until", null, `Passing until ${ends[until]}`, h("button", { onclick: cancel }, "Cancel"));
  const pass = prompt?.kind === "action" && prompt.options?.find((option) => option.declines);
  if (!pass || !hasStops(game)) return false;
  /** @type {Until[]} */
  const offered = game.stack ? ["stack", "turn"] : ["turn"];
  return h(".pass-until", null, "Pass until", offered.map((end) =>
    h("button", { "data-until": end, title: explanations[end], onclick: () => answer(pass.answer, { until: end }) }, ends[end])));
}
