// What every page needs of the studio's server, and of the shell around it.

import { fill, h } from "/web/dom.js";

// call posts JSON to /api/name. It throws an Error whose message is for the designer to read.
export async function call(name, request = {}) {
  const response = await fetch(`/api/${name}`, { method: "POST", body: JSON.stringify(request) })
    .catch(() => { throw new Error("The studio does not answer. Is cantrip dev still running?"); });
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw Object.assign(new Error(reply.error), { conflict: response.status === 409 });
  return reply;
}

// studio has the latest status, and the game of its version. It dispatches a "status" event when they change.
export const studio = Object.assign(new EventTarget(), { status: null, game: null });

// href is the address of a page, without the parameters that are empty.
export function href(page, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return `#/${page}${query.size > 0 ? `?${query}` : ""}`;
}

export const editHref = (target) => href("edit", target.id ? { id: target.id, kind: target.kind === "card" ? "" : target.kind } : { file: target.file, line: target.line });

export const count = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

// shortPath keeps a file's name and its folder's.
export const shortPath = (path) => path.split(/[\\/]/).slice(-2).join("/");

// setting is a row of a settings form: a control with its label.
export const setting = (label, control) => h("label.setting", null, h("span", null, label), control);

// coalesce wraps an async function so that one call runs at a time, and the last of those made meanwhile runs next.
export function coalesce(f) {
  let running = null;
  let waiting = null;
  return (...args) => {
    waiting = args;
    return running ??= (async () => {
      await null;
      try {
        while (waiting) {
          const next = waiting;
          waiting = null;
          await f(...next);
        }
      } finally {
        running = null;
      }
    })();
  };
}

const toaster = h(".toast", { popover: "manual", role: "status" });
let fading;

// toast shows a message for a few seconds. It stays while it has the pointer or the focus.
export function toast(message, { bad = false } = {}) {
  if (!toaster.isConnected) document.body.append(toaster);
  toaster.toggleAttribute("data-bad", bad);
  fill(toaster, h("span", null, message), h("button.quiet", { onclick: () => toaster.hidePopover(), "aria-label": "Dismiss" }, "✕"));
  toaster.hidePopover();
  toaster.showPopover();
  clearInterval(fading);
  fading = setInterval(() => toaster.matches(":hover, :focus-within") || toaster.hidePopover(), bad ? 12000 : 6000);
}

export const showError = (error) => toast(error.message, { bad: true });
