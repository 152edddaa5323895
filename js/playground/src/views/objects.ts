// The list from which one of several objects is picked.

import { byId, element, fill, paged } from "../dom.js";
import type { Summary } from "../session.js";
import { count, objectName } from "../words.js";

interface Entry {
  /** Its place in the comparison. */
  index: number;
  object: Summary;
}

export class ObjectList {
  readonly #filter = element("input", "");
  readonly #rows = element("fieldset", "rows");
  readonly #onPick: () => void;
  #entries: Entry[] = [];
  #picked: Entry | undefined;
  /** The reader's own choice, which outlasts edits. */
  #chosenName: string | undefined;

  constructor(onPick: () => void) {
    this.#onPick = onPick;
    const label = "Filter by kind, namespace or name";
    Object.assign(this.#filter, { type: "search", placeholder: label, ariaLabel: label });
    Object.assign(this.#filter, { autocomplete: "off", spellcheck: false });
    this.#filter.addEventListener("input", () => {
      this.#render();
    });
    this.#rows.ariaLabel = "Objects";
    fill(byId("objects"), element("div", "objects card", this.#filter, this.#rows));
  }

  get pickedIndex(): number {
    return this.#picked?.index ?? 0;
  }

  show(objects: Summary[]): void {
    const inSync = ({ object }: Entry): number => Number(object.changes === 0);
    this.#entries = objects
      .map((object, index) => ({ object, index }))
      .sort((a, b) => inSync(a) - inSync(b));
    const chosen = this.#entries.find(({ object }) => objectName(object) === this.#chosenName);
    this.#picked = chosen ?? this.#entries[0];
    byId("objects").hidden = objects.length < 2;
    this.#render();
  }

  #render(): void {
    const wanted = this.#filter.value.trim().toLowerCase();
    const matches = this.#entries.filter(({ object }) =>
      objectName(object).toLowerCase().includes(wanted),
    );
    const rows = paged(matches, (entry) => this.#row(entry));
    fill(this.#rows, rows, matches.length === 0 && element("p", "note", "No object matches."));
  }

  #row(entry: Entry): HTMLElement {
    const { changes, action } = entry.object;
    const name = objectName(entry.object);
    const radio = element("input", "");
    Object.assign(radio, { type: "radio", name: "object", checked: entry === this.#picked });
    radio.addEventListener("change", () => {
      this.#picked = entry;
      this.#chosenName = name;
      this.#onPick();
    });
    const state = changes ? `${count(changes, "change")}, ${action}` : "in sync";
    return element(
      "label",
      changes ? "drift" : "in-sync",
      radio,
      element("span", "name", name),
      element("span", "state", state),
    );
  }
}
