// One message as a bubble with its buttons.

import { avatar, element, icon, tint } from "./dom.js";
import { richText } from "./entities.js";
import { hour, say } from "./words.js";

export function drawMessage(message, me, actions) {
  if (message.service) {
    return element("div", { class: "service" }, say(`service.${message.service}`, message.about));
  }
  const { sender, reply_to: answered } = message;
  // Telegram's apps do not show what a link adds to /start.
  const text = message.text.replace(/^\/start \S+$/, "/start");
  const bubble = element(
    "div",
    { class: "bubble" },
    tint(element("bdi", { class: "sender" }, sender.name), sender),
    answered && quote(answered, () => actions.reveal(answered.id)),
    message.photo && photo(message.photo, actions),
    message.document && attachment(message.document),
    element("span", { class: "text" }, ...richText(text, message.entities, actions)),
    meta(message),
    message.reaction && reaction(message.reaction),
  );
  const reply = { class: "answer", "aria-label": say("reply"), click: () => actions.reply(message) };
  return element(
    "article",
    { class: sender.id === me ? "message own" : "message", "data-id": message.id },
    avatar(sender),
    element("div", { class: "stack" }, bubble, keyboard(message, actions)),
    element("button", reply, icon("reply")),
  );
}

function quote({ sender, text }, click) {
  const lines = [element("b", {}, sender.name), element("span", {}, text)];
  return element("button", { class: "quote", click }, ...lines);
}

function photo({ url, width, height }, actions) {
  const picture = element("img", { src: url, width, height, alt: say("photo") });
  // It fits the window's height, and has its size before it loads, so the chat does not jump.
  picture.style.width = `min(${width}px, ${(65 * width) / height}dvh)`;
  return element("button", { class: "photo", click: () => actions.enlarge(url) }, picture);
}

function attachment({ url, name, bytes }) {
  const size = element("small", {}, say("kilobytes", { size: Math.ceil(bytes / 1000) }));
  const label = element("span", {}, element("b", {}, name), size);
  return element("a", { class: "document", href: url, download: name }, icon("file"), label);
}

function reaction(emoji) {
  return element("div", { class: "reaction", title: say("reaction") }, emoji);
}

function meta(message) {
  const lock = message.protected && element("span", { title: say("protected") }, icon("lock"));
  const edited = message.edits ? `${say("edited")} ` : "";
  return element("span", { class: "meta" }, lock, edited + hour(message.at));
}

function keyboard(message, actions) {
  if (!message.keyboard.length) return null;
  const rows = message.keyboard.map((row) =>
    element("div", {}, ...row.map((button) => key(button, message, actions))),
  );
  return element("div", { class: "keyboard" }, ...rows);
}

function key(button, message, actions) {
  async function click() {
    if (button.url) return actions.follow(button.url);
    node.ariaBusy = true;
    await actions.tap(message, button);
    node.ariaBusy = false;
  }
  const style = `key ${button.style ?? ""}`;
  const attributes = { class: style, title: button.text, "data-data": button.data, click };
  const node = element("button", attributes, button.text, button.url && icon("link"));
  return node;
}
