// The page as a whole: who is looking, what he asks of the server, and the frame around the chats.

import { Chat } from "./chat.js";
import { avatar, element, setBadge, setText } from "./dom.js";
import { showTime } from "./entities.js";
import { Topics } from "./topics.js";
import { countdown, say, secondsUntil, setClock, useTexts } from "./words.js";

const STEPS = ["open", "join", "fill", "start", "play", "again"];

const $ = (selector) => document.querySelector(selector);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let view = null;
let me = Number(sessionStorage.getItem("person"));
let topic = Number(sessionStorage.getItem("topic")) || null;
let watching = new AbortController();
let pending = 0;

const page = {
  markRead: (chat, reader, message) =>
    ask("read", { chat: chat.name, person: reader.id, topic: reader.topic, message }),

  async write(chat, text, replyTo, file) {
    const fields = { chat: chat.name, text, reply_to: replyTo };
    if (!file) return ask("write", fields);
    const megabytes = view.most_file_megabytes;
    if (file.size > megabytes * 1e6) return alertWith(say("file_too_big", { megabytes }));
    return ask("send", { ...fields, name: file.name, content: await base64(file) });
  },

  async tap(chat, message, button) {
    const answer = await ask("tap", { chat: chat.name, message: message.id, data: button.data });
    if (answer?.alert) alertWith(answer.text);
    else if (answer?.text) chat.toast(answer.text);
    if (answer?.url) await page.follow(chat, answer.url);
  },

  async follow(chat, url) {
    const { leads_to: target, message, topic: there } = (await ask("open", { url })) ?? {};
    if (target) {
      if (target === "group" && there !== topic) await openTopic(there);
      chats[target].toFoot();
      bringToFront(chats[target]);
      chats[target].reveal(message);
    } else if (/^https?:\/\//.test(url)) window.open(url, "_blank", "noopener,noreferrer");
  },

  enlarge(url) {
    $("#viewer img").src = url;
    $("#viewer").showModal();
  },
};
const chats = { group: new Chat("group", page), private: new Chat("private", page) };
const topics = new Topics(openTopic, addTopic);

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

// Resolves to the server's reply once the page shows its effect, or to null if it was refused.
async function ask(action, fields = {}) {
  document.body.ariaBusy = ++pending > 0;
  try {
    const response = await fetch(`/api/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ person: me, topic, ...fields }),
    });
    if (!response.ok) return alertWith(await response.text());
    const reply = await response.json();
    if (reply.view?.me.id === me && reply.view.topic === topic) show(reply.view);
    return reply;
  } catch {
    return showOffline();
  } finally {
    document.body.ariaBusy = --pending > 0;
  }
}

async function watch() {
  let seen = "";
  for (;;) {
    try {
      const query = new URLSearchParams({ person: me, topic, seen, language: navigator.language });
      const next = await (await fetch(`/api/view?${query}`, { signal: watching.signal })).json();
      if (view && next.run !== view.run) return location.reload();
      me = next.me.id;
      topic = next.topic;
      seen = next.version;
      show(next);
    } catch (error) {
      seen = "";
      if (error.name === "AbortError") continue;
      showOffline();
      await pause(1500);
    }
  }
}

function show(next) {
  if (view && next.version < view.version) return;
  if (next.language !== view?.language) useTexts(next.language, next.texts);
  view = next;
  setClock(view.now);
  document.body.classList.remove("loading");
  for (const chat of Object.values(chats)) chat.show(view.chats[chat.name], view.me, view.language);
  topics.show(view.topics, view.topic);
  showPeople();
  showLanguages();
  showGuide();
  tick();
}

function showOffline() {
  if (view) $("#hint").textContent = say("offline");
  $("#hint").dataset.shown = "";
  return null;
}

function showPeople() {
  const list = $("#people");
  view.people.forEach((person, place) => {
    const row = list.children[place] ?? list.appendChild(personButton(person));
    row.ariaPressed = person.id === me;
    setBadge(row.querySelector(".badge"), person.id === me ? 0 : person.unread);
  });
}

function personButton(person) {
  const parts = [avatar(person), element("bdi", {}, person.name), element("b", { class: "badge" })];
  return element("button", { click: () => become(person.id) }, ...parts);
}

function showLanguages() {
  const select = $("#language");
  if (!select.length) select.append(...view.languages.map(([code, name]) => new Option(name, code)));
  select.value = view.language;
}

function showGuide() {
  const { step, hint: key, command, button } = view.guide;
  for (const item of $("#steps").children) {
    item.classList.toggle("done", STEPS.indexOf(item.dataset.step) < STEPS.indexOf(step));
    item.ariaCurrent = item.dataset.step === step ? "step" : null;
  }
  for (const key of document.querySelectorAll(".key")) {
    key.classList.toggle("suggested", Boolean(button) && key.dataset.data === button.data);
  }
  const hint = say(`hint.${key}`, { button: button?.text ?? "", rehearse: say("rehearse") });
  if ($("#hint").dataset.shown === hint + command) return;
  $("#hint").dataset.shown = hint + command;
  const [before, after] = hint.split("{command}");
  const click = () => {
    bringToFront(chats.group);
    chats.group.write(command);
  };
  const rest = after === undefined ? [] : [element("button", { click }, command), after];
  $("#hint").replaceChildren(before, ...rest);
}

function tick() {
  if (!view) return;
  document.querySelectorAll("time[data-unix]").forEach(showTime);
  $("#skip").ariaDisabled = !canSkip();
  setText($("#skip time"), view.deadline ? countdown(Math.max(secondsUntil(view.deadline), 0)) : "");
}

function become(person) {
  me = person;
  sessionStorage.setItem("person", person);
  watchAnew();
  showSidebar(false);
}

async function openTopic(id) {
  topic = id;
  sessionStorage.setItem("topic", id ?? "");
  watchAnew();
  await ask("look");
}

async function addTopic(name) {
  const added = await ask("topic", { name });
  if (added) await openTopic(added.topic);
}

function watchAnew() {
  const stale = watching;
  watching = new AbortController();
  stale.abort();
}

async function rehearse() {
  showSidebar(false);
  bringToFront(chats.group);
  chats.group.toFoot();
  await ask("rehearse");
}

function bringToFront(front) {
  for (const chat of Object.values(chats)) {
    chat.root.classList.toggle("in-front", chat === front);
    $(`#tabs [data-chat="${chat.name}"]`).ariaPressed = chat === front;
  }
  front.toNews();
}

function showSidebar(open) {
  if (document.body.classList.contains("sidebar-open") === open) return;
  document.body.classList.toggle("sidebar-open", open);
  $("#open-sidebar").ariaExpanded = open;
  $("main").inert = open;
  $(open ? "#close-sidebar" : "#open-sidebar").focus();
}

function alertWith(text) {
  $("#alert p").textContent = text;
  $("#alert").showModal();
  return null;
}

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

// A double tap must not skip the next stage too.
const DOUBLE_TAP_MS = 500;
let isSkipping = false;

// Skipping the lobby any earlier would close it, or deal without the player.
function canSkip() {
  return !isSkipping && Boolean(view?.deadline) && !["join", "fill"].includes(view.guide.step);
}

async function skip() {
  if (!canSkip()) return;
  for (const chat of Object.values(chats)) chat.toFoot();
  isSkipping = true;
  try {
    await ask("skip");
  } finally {
    setTimeout(() => {
      isSkipping = false;
      $("#skip").ariaDisabled = !canSkip();
    }, DOUBLE_TAP_MS);
  }
}

async function addPerson(event) {
  event.preventDefault();
  const field = event.target.querySelector("input");
  const added = await ask("add", { name: field.value });
  if (!added) return;
  field.value = "";
  become(added.person);
}

function pressShortcut(event) {
  if (event.key === "Escape") showSidebar(false);
  if (!event.altKey || event.ctrlKey || !/^Digit[123]$/.test(event.code)) return;
  event.preventDefault();
  const chat = { Digit1: chats.group, Digit2: chats.private }[event.code];
  if (!chat) return skip();
  bringToFront(chat);
  chat.composer.input.focus();
}

const theme = localStorage.getItem("theme");
if (theme) document.documentElement.dataset.theme = theme;
chats.group.root.querySelector("header").after(topics.root);
$("#chats").append(chats.group.root, chats.private.root);
for (const tab of $("#tabs").children) tab.onclick = () => bringToFront(chats[tab.dataset.chat]);
$("#open-sidebar").onclick = () => showSidebar(true);
$("#close-sidebar").onclick = $("#backdrop").onclick = () => showSidebar(false);
$("#language").onchange = (event) => ask("language", { language: event.target.value });
$("#add-person").onsubmit = addPerson;
$("#theme").onclick = switchTheme;
$("#rehearse").onclick = rehearse;
$("#skip").onclick = skip;
document.addEventListener("keydown", pressShortcut);
window.addEventListener("resize", () => $("#close-sidebar").offsetParent || showSidebar(false));
bringToFront(chats.group);
setInterval(tick, 250);
watch();
