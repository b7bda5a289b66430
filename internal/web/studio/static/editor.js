// An Editor edits one definition. The server turns what is typed into JSON, checks it and saves it.

import { bare, fill, h } from "/web/dom.js";
import { call, coalesce, editHref, href, shortPath, showError, studio } from "./api.js";
import { CodeField } from "./code.js";
import { Form } from "./form.js";
import { renderTile } from "./gallery.js";
import { highlight } from "./highlight.js";
import { renderResults } from "./scenarios.js";

// drafts keeps what is not saved when an editor goes on to another definition.
const drafts = new Map();
const editors = new Set();
addEventListener("beforeunload", (event) => (drafts.size > 0 || [...editors].some((e) => e.dirty)) && event.preventDefault());

export class Editor {
  // tools is a place in the editor's bar for the page's own controls.
  tools = h(".row");

  // #base is the JSON that the fields' edits apply to.
  #target; #document; #base; #form; #report;
  #asJSON = false;
  #editCount = 0;
  #timer;
  #saving = false;

  #title = h("h1");
  #where = h("p.hint");
  #saveButton = h("button.primary.save", { onclick: () => this.#save(), "aria-keyshortcuts": "Control+S", title: "Ctrl+S" }, "Save");
  #revertButton = h("button", { onclick: () => this.#load(this.#report?.theirs ?? this.#document) }, "Revert");
  #modes = [false, true].map((asJSON) => h("button", { onclick: () => this.#restructure({ asJSON }) }, asJSON ? "JSON" : "Fields"));
  #notice = h(".editor-notice", { role: "alert" });
  #problems = h("ul.notes.general", { "aria-live": "polite" });
  #fields = h(".editor-form");
  #face = h(".editor-face");
  #relations = h(".relations");
  #generated = h("pre", { tabindex: 0, "aria-label": "Generated Go" });

  constructor(root) {
    this.element = h(".editor", { onkeydown: (event) => this.#onKey(event) }, h(".editor-grid", null,
      h("header.editor-bar", null, h(".editor-title", null, this.#title, this.#where),
        h(".switch", { role: "group", "aria-label": "Show as" }, this.#modes), this.#revertButton, this.#saveButton, this.tools),
      h(".editor-main", null, this.#notice, this.#fields, this.#problems),
      h("aside.editor-side", null, this.#face, this.#relations),
      h("section.generated", null, h("h2", null, "Generated Go"), this.#generated)));
    root.append(this.element);
    editors.add(this);
    let edits;
    studio.addEventListener("status", () => {
      if (!this.#document || !this.element.checkVisibility()) return;
      if (edits !== studio.status.edits) this.#check();
      else this.#showRelations();
      edits = studio.status.edits;
    });
  }

  get dirty() {
    return Boolean(this.#document) && (this.#base !== this.#document.original || this.#edits.length > 0) && this.#report?.current !== this.#document.original;
  }

  get #edits() {
    return this.#form?.edits ?? [];
  }

  get #draft() {
    return { ...this.#document, base: this.#base, edits: this.#edits };
  }

  // open takes {id, kind} or {file, line}.
  async open(target) {
    const key = JSON.stringify(target);
    if (key === this.#target && this.#document) return this.#check();
    if (this.dirty) drafts.set(this.#target, this.#draft);
    [this.#target, this.#document, this.#report] = [key];
    const kept = drafts.get(key);
    drafts.delete(key);
    try {
      const { base, edits, ...found } = kept ?? await call("open", target);
      if (this.#target !== key) return;
      for (const part of [this.#face, this.#relations, this.#generated, this.#fields]) fill(part);
      await this.#load(found, base, edits);
    } catch (error) {
      for (const part of [this.#face, this.#relations, this.#generated, this.#fields, this.#where, this.#problems]) fill(part);
      this.#title.textContent = target.id ? bare(target.id) : shortPath(target.file ?? "");
      fill(this.#notice, h("pre.error", null, error.message));
      this.#saveButton.disabled = this.#revertButton.disabled = true;
    }
  }

  focus() {
    (this.#fields.querySelector(".code textarea") ?? this.#fields.querySelector("input, textarea"))?.focus();
  }

  async #load(found, base = found.original, edits = []) {
    [this.#document, this.#base, this.#form] = [found, base, { edits }];
    await this.#restructure({});
  }

  // #restructure draws the fields anew, after an edit that adds or removes one, if any.
  async #restructure({ edit, asJSON = this.#asJSON }) {
    const [draft, editCount] = [this.#draft, ++this.#editCount];
    let report;
    try {
      report = await call("draft", { ...draft, edits: edit ? [...draft.edits, edit] : draft.edits });
    } catch (error) {
      if (this.#fields.hasChildNodes()) return this.#showFailure(error);
      // A draft that is not valid JSON can only be shown as text.
      [report, asJSON] = [{ source: draft.base, failure: error }, true];
    }
    if (editCount !== this.#editCount) return;
    [this.#base, this.#asJSON] = [report.source, asJSON];
    const onInput = () => this.#changed();
    this.#form = asJSON ? null : new Form(report, { onInput, onRestructure: (next) => this.#restructure({ edit: next }) });
    fill(this.#fields, this.#form?.element ?? this.#jsonEditor(report).element);
    this.#modes.forEach((button, i) => { button.ariaPressed = String(asJSON === (i === 1)); });
    if (report.failure) this.#showFailure(report.failure);
    else this.#show(report);
    if (edit) this.#form.focus(edit.path);
  }

  // #jsonEditor hides the indentation that the definition has in its file.
  #jsonEditor({ source, read_only: readOnly }) {
    const [first, ...rest] = source.split("\n");
    const last = rest.at(-1)?.match(/^[ \t]*/)[0] ?? "";
    const indent = rest.every((line) => line === "" || line.startsWith(last) && line !== last) ? last : "";
    const onInput = (text) => {
      this.#base = text.replace(/\n(?=.)/g, `\n${indent}`);
      this.#changed();
    };
    return new CodeField({ text: [first, ...rest.map((line) => line.slice(indent.length))].join("\n"), label: "JSON", readOnly: Boolean(readOnly), onInput });
  }

  #changed() {
    this.#editCount++;
    if (this.#report) this.#report.current = null;
    this.#showButtons();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#check, 120);
  }

  #check = coalesce(async () => {
    const editCount = this.#editCount;
    if (!this.#document || this.#saving || !this.#fields.hasChildNodes()) return;
    try {
      const report = await call("draft", this.#draft);
      if (editCount !== this.#editCount) return;
      // With no unsaved edits, the editor takes the file's new text.
      if (report.theirs && [this.#document.original, report.theirs.original].includes(report.source)) await this.#load(report.theirs);
      else this.#show(report);
    } catch (error) {
      if (editCount === this.#editCount) this.#showFailure(error);
    }
  });

  async #save() {
    if (!this.dirty || this.#saving || this.#report?.read_only) return;
    const target = this.#target;
    let failure;
    this.#saving = true;
    this.#editCount++;
    this.#showButtons();
    try {
      const saved = await call("save", this.#draft);
      if (target === this.#target) this.#document = saved;
      else drafts.delete(target);
    } catch (error) {
      failure = error;
    }
    this.#saving = false;
    await this.#check();
    if (failure && !this.#report?.theirs) showError(failure);
  }

  #onKey(event) {
    if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.#save();
  }

  #showButtons() {
    const readOnly = Boolean(this.#report?.read_only);
    this.#saveButton.hidden = this.#revertButton.hidden = readOnly;
    this.#saveButton.disabled = this.#revertButton.disabled = !this.dirty || this.#saving;
    this.#saveButton.textContent = this.#saving ? "Saving" : this.dirty ? "Save" : "Saved";
  }

  #showFailure(error) {
    fill(this.#problems, h("li", { "data-severity": "error" }, h("pre", null, error.message.replace(/(?<=^| ):(\d+):\d+:/, "line $1:"))));
    this.#showButtons();
  }

  #show(report) {
    const { tile, theirs, problems, generated, unread, root, read_only: readOnly } = report;
    const { file, line } = this.#document;
    const broken = problems.some((p) => p.severity === "error");
    this.#report = { ...report, current: report.source, tile: tile ?? this.#report?.tile };
    this.#title.textContent = tile?.name ?? (root.fields?.find((f) => f.path[0] === "name") ?? root.fields?.[0])?.text ?? "";
    fill(this.#where, h("span", { title: file }, `${shortPath(file)}:${line}`));
    fill(this.#notice, readOnly && h("p.hint", null, `${readOnly}.`), theirs && this.#conflict(theirs));
    fill(this.#problems, (this.#form?.mark(problems) ?? problems).map((p) => h("li", { "data-severity": p.severity },
      p.elsewhere ? [h("a", { href: editHref(p.elsewhere) }, `${shortPath(p.elsewhere.file)}:${p.elsewhere.line}`), ": "] : p.path.length > 0 && `${p.path.join(" ")}: `, p.message)),
      unread?.map((sentence) => h("li", { "data-severity": "warning" }, `Unplayable, since no phrase reads: ${sentence}`)));
    if (tile) fill(this.#face, renderTile(tile));
    if (generated || !broken) fill(this.#generated, generated ? highlight(generated) : h("span.hint", null, "It has no bodies of its own."));
    this.#generated.toggleAttribute("data-stale", broken && !generated);
    this.element.toggleAttribute("data-plain", !this.#report.tile && !generated && !broken);
    this.#showButtons();
    this.#showRelations();
  }

  #conflict(theirs) {
    const keep = () => {
      this.#document = theirs;
      this.#save();
    };
    return h(".conflict", null, h("p", null, h("b", null, "This was changed in another editor, so your draft is not saved."), " The file now has:"),
      h("pre", null, highlight(theirs.original)),
      h(".row", null, h("button", { onclick: () => this.#load(theirs) }, "Take the file's"), h("button", { onclick: keep }, "Save mine over it")));
  }

  #relationsKey;

  #showRelations = coalesce(async () => {
    const { tile } = this.#report ?? {};
    const key = JSON.stringify([tile?.card, studio.status.version, studio.status.tests]);
    if (!tile || key === this.#relationsKey && this.#relations.hasChildNodes()) return;
    this.#relationsKey = key;
    // A draft with a new name is not in the running version yet.
    const [found, scenarios] = await Promise.all([call("relations", { id: tile.card, kind: tile.kind }), call("scenarios", { card: tile.card })]).catch(() => []);
    if (!found || tile.card !== this.#report?.tile?.card) return;
    fill(this.#relations, renderLinks("Used by", found.used_by), renderLinks("Uses", found.uses),
      found.patches && h("section", null, h("h2", null, "Patched"), h(".chips", null, found.patches.map(({ key: field, pack, at }) => {
        const [, file, line] = at.match(/^(.*):(\d+)$/);
        return h("a", { href: editHref({ file, line }) }, field, h("small", null, `by ${pack}`));
      }))),
      scenarios.length > 0 && h("section", null, h("h2", null, "Scenarios"), renderResults(scenarios.slice(0, 12), { places: false }),
        scenarios.length > 12 && h("p.hint", null, `and ${scenarios.length - 12} more`)));
  });
}

function renderLinks(title, { query, total, first }) {
  return total > 0 && h("section", { "aria-label": title }, h("h2", null, title), h(".chips", null,
    first.map((link) => h("a", { href: editHref(link) }, bare(link.id), link.kind !== "card" && h("small", null, link.kind))),
    total > first.length && h("a", { href: href("cards", { q: query }) }, `all ${total.toLocaleString("en")}`)));
}
