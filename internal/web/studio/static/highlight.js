// highlight colours Go, or JSON, and underlines stretches of it.

import { h } from "/web/dom.js";

const keywords = "break|case|const|continue|default|defer|else|fallthrough|for|func|goto|if|interface|map|range|return|struct|switch|type|var";
const tokens = new RegExp([
  /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/,
  /(?<key>"(?:\\.|[^"\\\n])*"(?=:\s))/,
  /(?<string>"(?:\\.|[^"\\\n])*"?|`[^`]*`?|'(?:\\.|[^'\\\n])*'?)/,
  new RegExp(`(?<keyword>(?:${keywords})(?![\\p{L}\\p{N}_]))`, "u"),
  /(?<constant>\d[\w.]*|(?:true|false|nil|null)(?![\p{L}\p{N}_]))/u,
  /(?<call>[\p{L}_][\p{L}\p{N}_]*(?=\())/u,
  /(?<name>\p{Lu}[\p{L}\p{N}_]*)/u,
  /(?<plain>[\p{L}_][\p{L}\p{N}_]*)/u,
].map((part) => part.source).join("|"), "gu");

// marks have from, to and severity.
export function highlight(text, marks = []) {
  const nodes = [];
  const add = (from, to, kind) => {
    const cuts = [...new Set([from, to, ...marks.flatMap((m) => [m.from, m.to]).filter((at) => from < at && at < to)])].sort((a, b) => a - b);
    for (let i = 1; i < cuts.length; i++) {
      const piece = text.slice(cuts[i - 1], cuts[i]);
      const mark = marks.find((m) => m.from <= cuts[i - 1] && cuts[i] <= m.to);
      nodes.push(kind === "plain" && !mark ? piece : h("span", { "data-token": kind, "data-mark": mark?.severity }, piece));
    }
  };
  let at = 0;
  for (const match of text.matchAll(tokens)) {
    add(at, match.index, "plain");
    at = match.index + match[0].length;
    add(match.index, at, Object.keys(match.groups).find((kind) => match.groups[kind] !== undefined));
  }
  add(at, text.length, "plain");
  return nodes;
}
