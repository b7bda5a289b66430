// The editor as a page of its own.

import { Editor } from "./editor.js";

export function mount(root) {
  const editor = new Editor(root);
  root.tabIndex = -1;
  return async ({ id, kind = "card", file, line }) => {
    await editor.open(id ? { id, kind } : { file, line: Number(line) || 1 });
    if (!document.activeElement.checkVisibility() || document.activeElement === document.body) root.focus();
  };
}
