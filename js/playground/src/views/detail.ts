// Everything that is shown about the picked object.

import { byId } from "../dom.js";
import type { Detail } from "../session.js";
import { showChanges } from "./changes.js";
import { showDiff } from "./diff.js";
import { showIgnored } from "./ignored.js";
import { Output } from "./output.js";
import { startTabs } from "./tabs.js";

export class DetailView {
  readonly #patch = new Output(byId("panel-patch"), {
    label: "Patch",
    about: "A JSON Patch from live to desired, which leaves others' fields alone.",
    empty: "There is no patch to send.",
  });
  readonly #aligned = new Output(byId("panel-aligned"), {
    label: "Aligned manifest",
    about: "Desired in live's order and spelling, so that applying it causes no churn.",
    empty: "There is nothing to align with.",
  });
  #detail: Detail | undefined;

  constructor() {
    startTabs(byId("tabs"));
    byId("lens").addEventListener("change", () => {
      if (this.#detail) showDiff(this.#detail);
    });
  }

  show(detail: Detail): void {
    this.#detail = detail;
    showChanges(detail);
    showDiff(detail);
    showIgnored(detail);
    this.#patch.show(detail.patch);
    this.#aligned.show(detail.aligned);
  }
}
