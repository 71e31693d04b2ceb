// A row of tabs. Each names its panel in `aria-controls`, and the choice outlives a reload.
import { byId } from "./dom";
import { note, recall } from "./keep/storage";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  onShow: () => void = () => {};
  current = "";
  private readonly tabs: HTMLElement[];

  constructor(
    row: HTMLElement,
    private readonly key: string,
  ) {
    this.tabs = [...row.querySelectorAll<HTMLElement>("[role=tab]")];
    for (const tab of this.tabs) tab.addEventListener("click", () => this.show(nameOf(tab)));
    row.addEventListener("keydown", ({ key }) => {
      const step = STEPS[key];
      if (!step) return;
      const visible = this.tabs.filter((tab) => tab.offsetParent);
      const at = visible.findIndex((tab) => nameOf(tab) === this.current);
      const next = visible.at((at + step) % visible.length);
      next?.click();
      next?.focus();
    });
    const names = this.tabs.map(nameOf);
    this.mark(names.find((name) => name === recall(key, "tab")) ?? names[0] ?? "");
  }

  show(name: string): void {
    this.mark(name);
    note(this.key, name, "tab");
    this.onShow();
  }

  private mark(name: string): void {
    this.current = name;
    document.body.dataset[this.key] = name;
    for (const tab of this.tabs) {
      const isCurrent = nameOf(tab) === name;
      tab.setAttribute("aria-selected", String(isCurrent));
      tab.tabIndex = isCurrent ? 0 : -1;
      byId(nameOf(tab)).classList.toggle("current", isCurrent);
    }
  }
}

function nameOf(tab: HTMLElement): string {
  return tab.getAttribute("aria-controls") ?? "";
}
