// The row of the group's topics, and the dialog that creates one.

import { element, setBadge } from "./dom.js";

export class Topics {
  #shown = "";

  constructor(choose, create) {
    this.choose = choose;
    this.root = document.querySelector("#topics").content.firstElementChild.cloneNode(true);
    this.list = this.root.querySelector("div");
    const dialog = document.querySelector("#new-topic");
    const field = dialog.querySelector("input");
    this.root.querySelector(".add-topic").onclick = () => {
      field.value = "";
      dialog.showModal();
    };
    dialog.querySelector('[type="button"]').onclick = () => dialog.close();
    dialog.querySelector("form").onsubmit = () => void create(field.value);
  }

  show(topics, current) {
    const names = JSON.stringify(topics.map(({ id, name }) => [id, name]));
    if (names !== this.#shown) this.list.replaceChildren(...topics.map((each) => this.#button(each)));
    this.#shown = names;
    topics.forEach((topic, place) => {
      const button = this.list.children[place];
      const isCurrent = topic.id === current;
      if (isCurrent && button.ariaPressed !== "true") button.scrollIntoView({ block: "nearest" });
      button.ariaPressed = isCurrent;
      setBadge(button.querySelector(".badge"), isCurrent ? 0 : topic.unread);
    });
  }

  #button({ id, name }) {
    const parts = [element("bdi", {}, name), element("b", { class: "badge" })];
    return element("button", { title: name, click: () => this.choose(id) }, ...parts);
  }
}
