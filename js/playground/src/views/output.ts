// A result that is meant to be copied out: the patch, or the aligned manifest.

import { button, element, fill } from "../dom.js";
import { Editor } from "../editor.js";

const FEEDBACK_MS = 1500;

export class Output {
  readonly #panel: HTMLElement;
  readonly #editor: Editor;
  readonly #card: HTMLElement;
  readonly #empty: HTMLElement;

  constructor(panel: HTMLElement, wording: { label: string; about: string; empty: string }) {
    this.#panel = panel;
    this.#editor = Editor.readOnly(wording.label);
    const copy = button("quiet", "Copy", () => void this.#copy(copy));
    const header = element("header", "", element("span", "about", wording.about), copy);
    this.#card = element("div", "output card", header, this.#editor.element);
    this.#empty = element("p", "empty card", wording.empty);
  }

  show(text: string): void {
    this.#editor.text = text;
    fill(this.#panel, text ? this.#card : this.#empty);
  }

  async #copy(control: HTMLElement): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.#editor.text);
      control.textContent = "Copied";
    } catch {
      control.textContent = "The browser refused";
    }
    setTimeout(() => (control.textContent = "Copy"), FEEDBACK_MS);
  }
}
