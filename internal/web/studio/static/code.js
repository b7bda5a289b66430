// A CodeField is a transparent text area over a highlighted copy of its text, the backdrop. So the caret,
// the selection, undo and screen readers are the browser's own.

import { fill, h } from "/web/dom.js";
import { coalesce } from "./api.js";
import { highlight } from "./highlight.js";

let made = 0;

export class CodeField {
  #backdrop = h("pre", { "aria-hidden": "true" });
  #list = h("ul.completions", { id: `completions-${++made}`, role: "listbox", hidden: true, onpointerdown: (event) => event.preventDefault() });
  #offer = null;
  #chosen = 0;
  #accepting = false;
  #complete;

  // complete(before, after), if there is one, returns {prefix, suffix, items} for the text around the caret.
  constructor({ text, label, readOnly, onInput, complete }) {
    this.#complete = complete;
    this.input = h("textarea", {
      "aria-label": label, readonly: readOnly, rows: 1, spellcheck: "false", autocapitalize: "off", autocomplete: "off",
      "aria-autocomplete": complete && "list", "aria-controls": complete && this.#list.id,
      oninput: (event) => {
        this.mark([]);
        onInput(this.input.value);
        const typing = /^[\p{L}_."]$/u.test(event.data ?? "") || this.#offer && (event.data?.length === 1 || event.inputType === "deleteContentBackward");
        if (typing && !this.#accepting) this.#suggest();
        else this.#close();
      },
      onbeforeinput: (event) => this.#indent(event), onkeydown: (event) => this.#onKey(event),
      onblur: () => this.#close(), onpointerdown: () => this.#close(),
    });
    this.input.value = text;
    this.element = h(".code", null, this.#backdrop, this.input, this.#list);
    this.mark([]);
  }

  // mark underlines problems. One of no length takes the character before it.
  mark(problems) {
    const text = this.input.value;
    fill(this.#backdrop, highlight(text, problems.map((p) => {
      const from = Math.max(Math.min(p.from, text.length - 1), 0);
      return { ...p, from, to: Math.max(p.to, from + 1) };
    })), "\n");
  }

  #before() {
    return this.input.value.slice(0, this.input.selectionStart);
  }

  #suggest = coalesce(async (asked = false) => {
    const before = this.#before();
    const offer = await this.#complete?.(before, this.input.value.slice(this.input.selectionEnd)).catch(() => null);
    if (before !== this.#before() || document.activeElement !== this.input) return;
    const useful = offer?.items.length > 0 && (asked || offer.prefix || /[."]$/.test(before)) && !(offer.items.length === 1 && offer.items[0].text === offer.prefix + offer.suffix);
    if (!useful) return this.#close();
    this.#offer = { ...offer, before };
    fill(this.#list, offer.items.map((item, i) => h("li", { id: `${this.#list.id}-${i}`, role: "option", title: item.doc, onclick: () => this.#accept(i) },
      h("b", null, item.label), h("small", null, item.detail))));
    this.#list.hidden = false;
    this.#choose(0);
    this.#place(before.length - offer.prefix.length);
  });

  // #place puts the list under a character, which it finds in the backdrop.
  #place(index) {
    const texts = document.createTreeWalker(this.#backdrop, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && index >= texts.currentNode.length) index -= texts.currentNode.length;
    const range = new Range();
    range.setStart(texts.currentNode, index);
    range.setEnd(texts.currentNode, index + 1);
    const [at, box] = [range.getClientRects()[0] ?? this.#backdrop.getBoundingClientRect(), this.element.getBoundingClientRect()];
    this.#list.style.top = `${at.bottom - box.top + 4}px`;
    this.#list.style.left = `${Math.max(0, Math.min(at.left - box.left - 9, box.width - this.#list.offsetWidth))}px`;
    this.#list.scrollIntoView({ block: "nearest" });
  }

  #choose(index) {
    const items = [...this.#list.children];
    this.#chosen = (index + items.length) % items.length;
    items.forEach((item, i) => { item.ariaSelected = String(i === this.#chosen); });
    items[this.#chosen].scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", items[this.#chosen].id);
  }

  #accept(index) {
    const { before, prefix, suffix, items } = this.#offer;
    this.input.setSelectionRange(before.length - prefix.length, this.input.selectionEnd + suffix.length);
    this.#type(items[index].text);
  }

  // #type uses the deprecated execCommand, since no other way to insert text keeps the browser's undo history.
  #type(text) {
    this.#accepting = true;
    document.execCommand("insertText", false, text);
    this.#accepting = false;
  }

  #close() {
    this.#offer = null;
    this.#list.hidden = true;
    fill(this.#list);
    this.input.removeAttribute("aria-activedescendant");
  }

  // #hasCompletion is whether a completion is chosen that would change the text. The list may lag
  // behind quick typing, and still counts if its choice goes on from what has been typed.
  #hasCompletion() {
    if (!this.#offer) return false;
    const { before, prefix, suffix, items } = this.#offer;
    const [now, text] = [this.#before(), items[this.#chosen].text];
    const word = now.slice(before.length - prefix.length);
    return text !== word + suffix && (now === before || now.startsWith(before) && text.toLowerCase().startsWith(word.toLowerCase()));
  }

  // #indent listens to input events, since a phone's keyboard sends no key events.
  #indent(event) {
    const before = this.#before();
    const line = before.slice(before.lastIndexOf("\n") + 1);
    const breaks = event.inputType === "insertLineBreak";
    if (this.#accepting || !breaks && !(event.data === "}" && /^\s* {2}$/.test(line))) return;
    event.preventDefault();
    if (breaks && this.#hasCompletion()) return this.#accept(this.#chosen);
    if (!breaks) this.input.setSelectionRange(before.length - 2, this.input.selectionEnd);
    this.#type(breaks ? `\n${line.match(/^[ \t]*/)[0]}${/[{([]\s*$/.test(line) ? "  " : ""}` : "}");
  }

  #onKey(event) {
    if (this.input.readOnly || event.isComposing) return;
    const step = this.#offer && { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === " " && event.ctrlKey) this.#suggest(true);
    else if (this.#offer && event.key === "Escape") this.#close();
    else if (step) this.#choose(this.#chosen + step);
    else if (event.key === "Tab" && !event.shiftKey && this.#hasCompletion()) this.#accept(this.#chosen);
    else {
      if (/^(Arrow|Home|End|Page)/.test(event.key)) this.#close();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
