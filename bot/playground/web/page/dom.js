// Everything on the page is built from nodes, never from markup, so text stays text.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  use.setAttribute("href", `/page/icons.svg#${name}`);
  svg.append(use);
  return svg;
}

const HUES = [355, 28, 265, 145, 190, 212, 325];

export function tint(node, account) {
  node.style.setProperty("--hue", account.bot ? HUES[0] : HUES[Math.abs(account.id) % HUES.length]);
  return node;
}

export function avatar(account) {
  const [initial] = new Intl.Segmenter().segment(account.name);
  const attributes = { class: account.bot ? "avatar bot" : "avatar", "aria-hidden": true };
  return tint(element("span", attributes, !account.bot && initial.segment.toUpperCase()), account);
}

// A live region is read aloud at every change, so the same text is not set twice.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function setBadge(node, count) {
  node.hidden = !count;
  setText(node, String(count));
}
