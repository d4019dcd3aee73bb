// A message's text and entities as nodes. Offsets count UTF-16 units, as JavaScript does.

import { element, icon, setText } from "./dom.js";
import { moment, say, secondsUntil } from "./words.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
};
const BLOCKS = ["pre", "blockquote", "expandable_blockquote"];

export function richText(text, entities, actions) {
  const waiting = [...entities];

  function nodesBetween(start, end) {
    const nodes = [];
    let position = start;
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const from = Math.max(entity.offset, position);
      const to = Math.max(from, Math.min(entity.offset + entity.length, end));
      nodes.push(text.slice(position, from));
      nodes.push(wrap(entity, text.slice(from, to), nodesBetween(from, to), actions));
      // A block ends its own line.
      position = BLOCKS.includes(entity.type) && text[to] === "\n" ? to + 1 : to;
    }
    return [...nodes, text.slice(position, end)];
  }

  return nodesBetween(0, text.length);
}

export function showTime(node) {
  const { unix, format } = node.dataset;
  if (format) setText(node, moment(Number(unix), format));
  node.classList.toggle("past", secondsUntil(Number(unix)) <= 0);
}

function wrap(entity, text, children, actions) {
  switch (entity.type) {
    case "bot_command":
      return element("button", { class: "link", click: () => actions.write(text) }, ...children);
    case "url":
      return link(text.includes("://") ? text : `https://${text}`, children, actions);
    case "text_link":
      return link(entity.url, children, actions);
    case "mention":
    case "text_mention":
      return element("span", { class: "mention" }, ...children);
    case "date_time":
      return time(entity, text);
    case "spoiler":
      return spoiler(children);
    case "expandable_blockquote":
      return expandableQuote(children);
    default:
      return element(TAGS[entity.type] ?? "span", {}, ...children);
  }
}

function link(url, children, actions) {
  const click = (event) => {
    event.preventDefault();
    actions.follow(url);
  };
  return element("a", { href: "#", title: url, click }, ...children);
}

function time(entity, fallback) {
  const data = { "data-unix": entity.unix_time, "data-format": entity.date_time_format };
  const node = element("time", { ...data, "aria-live": "off" }, fallback);
  showTime(node);
  return node;
}

function spoiler(children) {
  const click = () => node.classList.add("open");
  const keydown = (event) => ["Enter", " "].includes(event.key) && click();
  const attributes = { class: "spoiler", role: "button", tabindex: 0, click, keydown };
  const node = element("span", attributes, ...children);
  return node;
}

function expandableQuote(children) {
  const toggle = element("button", { "aria-label": say("expand"), "aria-expanded": false });
  toggle.append(icon("down"));
  const click = (event) => {
    if (event.target.closest("a, .link")) return;
    toggle.ariaExpanded = quote.classList.toggle("open");
  };
  const body = element("div", {}, ...children);
  const quote = element("blockquote", { class: "expandable", click }, body, toggle);
  return quote;
}
