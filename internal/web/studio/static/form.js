// A Form shows the fields of a draft, and keeps what is typed into them.

import { bare, fill, h } from "/web/dom.js";
import { call, studio } from "./api.js";
import { CodeField } from "./code.js";

const firstItems = { abilities: '{"effect": ""}', modifiers: '{"stat": "", "add": 1}' };
// firstValues are better starts for some keys than those that the server gives.
const firstValues = {
  abilities: `[${firstItems.abilities}]`, modifiers: `[${firstItems.modifiers}]`, keywords: "[]", targets: "[]", add: "1", mul: "2", set: "0",
};

const keyOf = (path) => JSON.stringify(path);
let lists = 0;

export class Form {
  #edits = new Map();
  #rows = new Map();
  #options;

  // onInput is told of typing, and onRestructure of an edit that adds or removes a field.
  constructor(report, options) {
    this.#options = { ...options, pack: report.pack, readOnly: Boolean(report.read_only), isCard: report.root.fields?.some((f) => f.path[0] === "name" || f.path[0] === "group") };
    this.element = h(".fields", null, this.#members(report.root));
  }

  get edits() {
    return [...this.#edits.values()];
  }

  // mark shows problems at their fields, and returns those that have none.
  mark(problems) {
    for (const [key, row] of this.#rows) {
      const own = problems.filter((p) => keyOf(p.path) === key);
      fill(row.notes, own.map((p) => h("li", { "data-severity": p.severity }, p.message)));
      row.code?.mark(own);
      row.input?.setAttribute("aria-invalid", own.some((p) => p.severity === "error"));
    }
    return problems.filter((p) => !this.#rows.has(keyOf(p.path)));
  }

  // focus goes to a field, or to the nearest that holds it.
  focus(path) {
    const row = this.#rows.get(keyOf(path));
    if (row || path.length === 0) (row?.element ?? this.element).querySelector("input, textarea")?.focus();
    else this.focus(path.slice(0, -1));
  }

  #members(field) {
    return [(field.fields ?? []).map((inner) => this.#row(inner, field)), !this.#options.readOnly && this.#adder(field)];
  }

  #row(field, parent) {
    const key = field.path.at(-1);
    const name = field.path.map((step) => (/^\d+$/.test(step) ? Number(step) + 1 : step)).join(" ");
    const nested = field.form === "object" || field.form === "array";
    const row = { notes: h("ul.notes", { "aria-live": "polite" }), ...(nested ? {} : this.#control(field, name)) };
    const remove = !this.#options.readOnly && h("button.quiet.remove", {
      "aria-label": `Remove ${name}`, title: "Remove", onclick: () => this.#options.onRestructure({ path: field.path, form: "remove" }),
    }, "✕");
    row.element = h(".field", { "data-form": field.form, "data-path": field.path.join(" "), "data-item": parent.form === "array" },
      h("span.field-key", { onclick: () => row.input?.focus() }, parent.form === "array" ? `${Number(key) + 1}` : key,
        field.params && h("small", { title: field.params }, signature(field))),
      h(".field-value", null, nested ? [row.notes, h(".fields", null, this.#members(field))] : [row.control, row.notes]), remove);
    this.#rows.set(keyOf(field.path), row);
    return row.element;
  }

  #control({ path, form, text, params = "", result = "", choices }, label) {
    const { readOnly, pack } = this.#options;
    const onInput = (now) => {
      if (now === text) this.#edits.delete(keyOf(path));
      else this.#edits.set(keyOf(path), { path, form, text: now });
      this.#options.onInput();
    };
    if (form === "go" || form === "json") {
      const code = new CodeField({ text, label, readOnly, onInput, complete: form === "go" ? (before, after) => call("complete", { pack, params, result, before, after }) : undefined });
      return { control: code.element, input: code.input, code };
    }
    const list = choices && datalist(choices);
    const input = h(form === "text" ? "textarea" : "input", {
      "aria-label": label, readonly: readOnly, list: list?.id, rows: form === "text" && 2, spellcheck: String(form === "text"), autocomplete: "off",
      placeholder: form === "list" && "with commas between them", oninput: () => onInput(input.value),
    });
    input.value = text;
    return { control: [input, list], input };
  }

  #adder({ path, form, fields = [], new_keys: newKeys = [] }) {
    const add = (step, text) => this.#options.onRestructure({ path: [...path, step], form: "json", text });
    if (form === "array") return h("button.quiet.adder", { onclick: () => add(`${fields.length}`, firstItems[path.at(-1)] ?? "{}") }, `+ add to ${path.at(-1)}`);
    const starts = { ...firstValues, ...(path.length === 0 && this.#options.isCard ? statDefaults() : {}) };
    const known = new Map(newKeys.map(({ name, value }) => [name, Object.hasOwn(starts, name) ? starts[name] : value]));
    const has = (key) => fields.some((f) => f.path.at(-1) === key);
    const list = datalist([...known.keys()], newKeys.map((key) => key.description));
    const input = h("input", { list: list.id, placeholder: "+ add a key", "aria-label": `Add a key${path.length > 0 ? ` to ${path.join(" ")}` : ""}`, autocomplete: "off" });
    const onsubmit = (event) => {
      event.preventDefault();
      const key = input.value.trim();
      if (has(key)) this.focus([...path, key]);
      else if (key) add(key, known.get(key) ?? '""');
    };
    return h("form.adder", { onsubmit }, input, list, h("button", null, "Add"));
  }
}

const statDefaults = () => Object.fromEntries(studio.game.stats.map(({ id, kind, default: value }) =>
  [bare(id), kind === "bool" ? "true" : kind === "int" || kind === "decimal" ? value : JSON.stringify(value)]));

const signature = ({ params, result }) => params.split(", ").map((p) => p.split(" ")[0]).join(", ") + (result ? ` → ${result}` : "");

const datalist = (values, labels = []) => h("datalist", { id: `choices-${++lists}` }, values.map((value, i) => h("option", { value, label: labels[i] })));
