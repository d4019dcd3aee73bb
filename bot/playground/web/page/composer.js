// The field at the foot of a chat, with its command menu, its files and the message being answered.

import { element } from "./dom.js";

export class Composer {
  #commands = [];
  #offered = [];
  #selected = -1;
  #answering = null;

  constructor(root, write) {
    this.write = write;
    this.input = root.querySelector(".composer textarea");
    this.list = root.querySelector(".commands");
    this.replying = root.querySelector(".replying");
    this.list.id = `${root.id}-commands`;
    this.input.setAttribute("aria-controls", this.list.id);

    const menu = root.querySelector(".composer .menu");
    menu.addEventListener("click", () => {
      this.#offer(this.list.hidden ? this.#commands : []);
      this.input.focus();
    });
    const picker = root.querySelector('.composer [type="file"]');
    root.querySelector(".composer .attach").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files.length) this.#send(this.input.value, picker.files[0]);
      picker.value = "";
    });
    // A press on these must not take the focus, or the menu would close under the pointer.
    for (const node of [menu, this.list]) {
      node.addEventListener("mousedown", (event) => event.preventDefault());
    }
    this.input.addEventListener("input", () => this.#offer(this.#matches()));
    this.input.addEventListener("blur", () => this.#offer([]));
    this.input.addEventListener("keydown", (event) => this.#press(event));
    this.input.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const chosen = this.#offered[this.#selected];
      this.#send(chosen ? `/${chosen.command}` : this.input.value);
    });
    this.replying.querySelector("button").addEventListener("click", () => this.answer(null));
  }

  show(commands, placeholder) {
    this.#commands = commands;
    this.input.placeholder = this.input.ariaLabel = placeholder;
  }

  answer(message) {
    this.#answering = message;
    this.replying.hidden = !message;
    if (!message) return;
    this.replying.querySelector("b").textContent = message.sender.name;
    this.replying.querySelector("span").textContent = message.text;
    this.input.focus();
  }

  // What has been typed goes with a file as its caption.
  async #send(text, file) {
    if (!text.trim() && !file) return;
    const replyTo = this.#answering?.id;
    this.input.value = "";
    this.#offer([]);
    this.answer(null);
    if (!(await this.write(text, replyTo, file))) this.input.value ||= text;
  }

  #matches() {
    const typed = this.input.value.toLowerCase();
    return this.#commands.filter(({ command }) => typed && `/${command}`.startsWith(typed));
  }

  #offer(commands) {
    this.#offered = commands;
    this.list.hidden = !commands.length;
    this.list.replaceChildren(
      ...commands.map(({ command, description }) =>
        element(
          "li",
          { role: "option", id: `${this.list.id}-${command}`, click: () => this.#send(`/${command}`) },
          element("b", {}, `/${command}`),
          element("span", {}, description),
        ),
      ),
    );
    // Nothing is chosen for the writer: one command may be the start of another, as /next is.
    this.#select(-1);
  }

  #select(index) {
    this.#selected = index;
    [...this.list.children].forEach((option, place) => (option.ariaSelected = place === index));
    const option = this.list.children[index];
    this.input.setAttribute("aria-activedescendant", option?.id ?? "");
    option?.scrollIntoView({ block: "nearest" });
  }

  #press(event) {
    const count = this.#offered.length;
    const completion = this.#offered[this.#selected] ?? (count && this.#matches()[0]);
    if (event.key === "Escape" && count) this.#offer([]);
    else if (event.key === "Escape") this.answer(null);
    else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) this.input.form.requestSubmit();
    else if (event.key === "ArrowDown" && count) this.#select((this.#selected + 1) % count);
    else if (event.key === "ArrowUp" && count) this.#select((Math.max(this.#selected, 0) || count) - 1);
    else if (event.key === "Tab" && completion && !event.shiftKey) {
      this.input.value = `/${completion.command} `;
      this.#offer([]);
    } else return;
    event.preventDefault();
  }
}
