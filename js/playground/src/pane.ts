// One input: its editor, and the ways to put files in it.

import type { InputName } from "truedrift";

import { button, element } from "./dom.js";
import { Editor } from "./editor.js";
import type { Problem } from "./protocol.js";

const WORDING = {
  desired: {
    title: "Desired",
    about: "what git says",
    prompt: "Paste manifests as YAML or JSON, or drop files here.",
  },
  live: {
    title: "Live",
    about: "what the cluster holds",
    prompt: "kubectl get -f manifests/ -o yaml --show-managed-fields",
  },
  rules: {
    title: "Rules",
    about: "on top of the built-in ones",
    prompt: "Optional: a rule file, a CRD or an Argo CD Application.",
  },
};

interface Listeners {
  onChange: () => void;
  onProblem: (problem: Problem) => void;
}

export class Pane {
  readonly element: HTMLElement;
  readonly editor: Editor;
  readonly #input: InputName;
  readonly #listeners: Listeners;

  constructor(input: InputName, listeners: Listeners) {
    const { title, about, prompt } = WORDING[input];
    this.#input = input;
    this.#listeners = listeners;
    this.editor = Editor.writable(title, prompt, () => {
      this.element.classList.toggle("blank", this.editor.isEmpty);
      listeners.onChange();
    });
    const header = element(
      "header",
      "",
      element("h2", "", title),
      element("span", "about", about),
      ...this.#picker(title),
    );
    this.element = element("section", `pane card blank ${input}`, header, this.editor.element);
    this.#acceptDrops();
  }

  /** Marks the problem if it lies in this input, and clears any earlier mark. */
  mark(problem: Problem | undefined): void {
    const own = problem?.input === this.#input ? problem : undefined;
    this.editor.mark(own);
    this.element.classList.toggle("invalid", own !== undefined);
  }

  #picker(title: string): HTMLElement[] {
    const picker = element("input", "");
    Object.assign(picker, { type: "file", multiple: true, hidden: true });
    picker.addEventListener("change", () => {
      void this.#open(Array.from(picker.files ?? []));
      picker.value = "";
    });
    const open = button("quiet", "Open…", () => {
      picker.click();
    });
    open.ariaLabel = `Open files as ${title}`;
    return [open, picker];
  }

  #acceptDrops(): void {
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        this.element.classList.toggle("dropping", type === "dragover");
        if (type === "drop") void this.#open(Array.from(event.dataTransfer.files));
      };
      // Captured, because CodeMirror would read the files itself and take them all for UTF-8.
      this.element.addEventListener(type, listener, { capture: true });
    }
  }

  /** Replaces the text with all of the files, or with none if one cannot be read. */
  async #open(files: File[]): Promise<void> {
    const texts: string[] = [];
    for (const file of files) {
      const text = await readText(file);
      if (text === undefined || text.includes("\ufffd")) {
        const message = `${file.name}: the file is not UTF-8 or UTF-16 text`;
        this.#listeners.onProblem({ message, help: "Drop text files, not a folder." });
        return;
      }
      texts.push(text);
    }
    if (texts.length > 0) this.editor.text = joinDocuments(texts);
  }
}

/** Unlike `File.text()`, a FileReader heeds a byte-order mark. */
function readText(file: File): Promise<string | undefined> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => {
      resolve(typeof reader.result === "string" ? reader.result : undefined);
    };
    reader.readAsText(file);
  });
}

/** Joins texts into one YAML stream. */
export function joinDocuments(texts: string[]): string {
  const documents = texts.filter((text) => text.trim());
  return documents.map((text) => (text.endsWith("\n") ? text : `${text}\n`)).join("---\n");
}
