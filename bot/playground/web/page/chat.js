// One chat: it keeps its messages in step with the server, and the reader's place among them.

import { Composer } from "./composer.js";
import { avatar, element, setBadge, setText } from "./dom.js";
import { drawMessage } from "./message.js";
import { say } from "./words.js";

const NEAR_FOOT = 60;
const TOAST_MILLISECONDS = 3500;

export class Chat {
  #drawn = new Map();
  #reader = null;
  #messages = [];
  #atFoot = true;
  #read = 0;
  #unreadMark = element("div", { class: "unread-mark" });
  #toastTimer;

  constructor(name, page) {
    this.name = name;
    this.page = page;
    this.root = document.querySelector("#chat").content.firstElementChild.cloneNode(true);
    this.root.id = name;
    this.scroller = this.#part(".scroller");
    this.list = this.#part(".messages");
    this.composer = new Composer(this.root, (...typed) => this.write(...typed));
    this.actions = {
      write: (text) => this.write(text),
      tap: (message, button) => page.tap(this, message, button),
      follow: (url) => page.follow(this, url),
      enlarge: (url) => page.enlarge(url),
      reply: (message) => this.composer.answer(message),
      reveal: (id) => this.reveal(id),
    };
    this.#part(".to-foot").addEventListener("click", () => this.toFoot());
    this.scroller.addEventListener("scroll", () => this.#scrolled());
    new ResizeObserver(() => this.#atFoot && this.toFoot()).observe(this.scroller);
  }

  get isVisible() {
    return this.root.offsetParent !== null;
  }

  get #unread() {
    const isNews = ({ service, sender }) => !service && sender.id !== this.#reader.id;
    return this.#messages.filter((message) => message.id > this.#read && isNews(message));
  }

  write(text, replyTo, file) {
    this.#unreadMark.remove();
    this.toFoot();
    return this.page.write(this, text, replyTo, file);
  }

  show(chat, me, language) {
    const reader = { id: me.id, language, topic: chat.topic };
    const isNewReader = JSON.stringify(reader) !== JSON.stringify(this.#reader);
    if (isNewReader) this.#reset(reader, chat.read);
    this.#messages = chat.messages;
    this.#showHeader(chat, me);
    this.#showMessages(!isNewReader);
    if (isNewReader || !this.isVisible) this.#markUnread();
    if (this.#atFoot) this.toFoot();
    this.#showUnread();
  }

  toFoot() {
    this.#atFoot = true;
    if (!this.isVisible) return;
    this.scroller.scrollTop = this.scroller.scrollHeight;
    this.#showUnread();
  }

  // News that is taller than the window is shown from its beginning.
  toNews() {
    const [first] = this.#unread;
    if (!first) return;
    this.toFoot();
    this.#drawn.get(first.id).node.scrollIntoView({ block: "start" });
    this.#scrolled();
  }

  reveal(id) {
    const node = this.#drawn.get(id)?.node;
    node?.scrollIntoView({ block: "nearest" });
    node?.classList.add("flash");
    setTimeout(() => node?.classList.remove("flash"), 1200);
  }

  toast(text) {
    const toast = this.#part(".toast");
    toast.textContent = text;
    toast.classList.add("shown");
    clearTimeout(this.#toastTimer);
    const hide = () => toast.classList.remove("shown");
    this.#toastTimer = setTimeout(hide, TOAST_MILLISECONDS + 20 * text.length);
  }

  #part(selector) {
    return this.root.querySelector(selector);
  }

  #reset(reader, read) {
    this.#reader = reader;
    this.#read = read;
    this.#atFoot = true;
    this.#drawn.clear();
    this.list.replaceChildren();
    this.composer.answer(null);
    this.#part(".toast").classList.remove("shown");
  }

  #showHeader(chat, me) {
    this.#part("header .avatar").replaceWith(avatar(chat));
    setText(this.#part("header h2"), chat.name);
    setText(this.#part("header p"), chat.subtitle);
    this.root.ariaLabel = this.scroller.ariaLabel = chat.name;
    this.composer.show(chat.commands, say("write_as", me));
    this.#part(".empty").hidden = chat.messages.length > 0;
    const pinned = chat.messages.find((message) => message.id === chat.pinned);
    this.#part(".pinned").hidden = !pinned;
    this.#part(".pinned").onclick = () => this.reveal(chat.pinned);
    setText(this.#part(".pinned span"), pinned?.text.split("\n")[0] ?? "");
  }

  #showMessages(animated) {
    const present = new Set(this.#messages.map((message) => message.id));
    for (const [id, { node }] of this.#drawn) {
      if (present.has(id)) continue;
      node.remove();
      this.#drawn.delete(id);
    }
    this.#messages.forEach((message, place) => {
      const before = this.#messages[place - 1];
      const follows = Boolean(before && !before.service && before.sender.id === message.sender.id);
      this.#draw(message, animated).classList.toggle("follows", follows && !message.service);
    });
  }

  #draw(message, animated) {
    const old = this.#drawn.get(message.id);
    const revision = `${message.edits} ${message.reaction}`;
    if (old?.revision === revision) return old.node;
    const node = drawMessage(message, this.#reader.id, this.actions);
    this.#drawn.set(message.id, { node, revision });
    if (old) replaceKeepingFocus(old.node, node, this.scroller);
    else this.list.append(node);
    node.classList.toggle("fresh", animated && !old);
    return node;
  }

  #markUnread() {
    const [first] = this.#unread;
    if (!first || !this.#read) return this.#unreadMark.remove();
    this.#unreadMark.textContent = say("unread");
    this.#drawn.get(first.id).node.before(this.#unreadMark);
  }

  #scrolled() {
    if (!this.isVisible) return;
    const { scrollHeight, scrollTop, clientHeight } = this.scroller;
    this.#atFoot = scrollHeight - scrollTop - clientHeight < NEAR_FOOT;
    this.#showUnread();
  }

  #showUnread() {
    const last = this.#messages.at(-1)?.id ?? 0;
    if (this.#atFoot && this.isVisible && last > this.#read) {
      this.#read = last;
      this.page.markRead(this, this.#reader, last);
    }
    this.#part(".to-foot").hidden = this.#atFoot;
    setBadge(this.#part(".to-foot .badge"), this.#unread.length);
    setBadge(document.querySelector(`#tabs [data-chat="${this.name}"] .badge`), this.#unread.length);
  }
}

// An edit must not throw a keyboard user out of the message, nor fold a quote that he has opened.
function replaceKeepingFocus(old, node, fallback) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const quotes = node.querySelectorAll(".expandable");
  old.querySelectorAll(".expandable").forEach((quote, place) => {
    if (quote.classList.contains("open")) quotes[place]?.click();
  });
  old.replaceWith(node);
  if (!focused) return;
  const keys = [...node.querySelectorAll(".key")];
  const same = keys.find((key) => key.dataset.data === focused.dataset.data);
  (same ?? keys[0] ?? fallback).focus({ preventScroll: true });
}
