// The page's own texts, and times as the playground's clock has them.

let texts = {};
let clockAhead = 0;

export function useTexts(language, newTexts) {
  texts = newTexts;
  document.documentElement.lang = language;
  document.title = say("title");
  for (const node of document.querySelectorAll("[data-text]")) {
    node.textContent = say(node.dataset.text);
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.title = node.ariaLabel = say(node.dataset.label);
  }
  for (const node of document.querySelectorAll("[data-placeholder]")) {
    node.placeholder = node.ariaLabel = say(node.dataset.placeholder);
  }
}

export function say(key, values = {}) {
  return texts[key].replace(/\{(\w+)\}/g, (placeholder, name) => values[name] ?? placeholder);
}

export function setClock(unix) {
  clockAhead = unix - Date.now() / 1000;
}

export function secondsUntil(unix) {
  return Math.ceil(unix - clockAhead - Date.now() / 1000);
}

export function countdown(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export function hour(unix) {
  return moment(unix, "t");
}

// The letters are those of Telegram's `tg-time` tag.
export function moment(unix, format) {
  if (format === "r") return relative(secondsUntil(unix));
  const options = { hourCycle: "h23" };
  if (format.includes("w")) options.weekday = "short";
  if (/d/i.test(format)) options.day = "numeric";
  if (/d/i.test(format)) options.month = format.includes("D") ? "long" : "numeric";
  if (/t/i.test(format)) options.hour = options.minute = "2-digit";
  if (format.includes("T")) options.second = "2-digit";
  return new Date(unix * 1000).toLocaleString(document.documentElement.lang, options);
}

function relative(seconds) {
  if (seconds > 0) return say("time.in", { time: countdown(seconds) });
  const minutes = Math.floor(-seconds / 60);
  if (minutes >= 60) return say("time.hours_ago", { hours: Math.floor(minutes / 60) });
  return minutes ? say("time.minutes_ago", { minutes }) : say("time.now");
}
