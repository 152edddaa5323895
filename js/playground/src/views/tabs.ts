import { byId } from "../dom.js";

/** Makes a tablist follow clicks, the arrow keys, Home and End. */
export function startTabs(list: HTMLElement): void {
  const tabs = Array.from(list.querySelectorAll("button"));

  function select(chosen: HTMLElement | undefined): void {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
    }
  }

  tabs.forEach((tab, at) => {
    const moves: Partial<Record<string, number>> = {
      ArrowLeft: at - 1,
      ArrowRight: (at + 1) % tabs.length,
      Home: 0,
      End: -1,
    };
    tab.addEventListener("click", () => {
      select(tab);
    });
    tab.addEventListener("keydown", (event) => {
      const move = moves[event.key];
      if (move === undefined) return;
      event.preventDefault();
      select(tabs.at(move));
      tabs.at(move)?.focus();
    });
  });
  select(tabs[0]);
}
