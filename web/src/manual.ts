// The manual, which the build has put inside the page.
import { byId, onClick } from "./dom";

export class Manual {
  private readonly dialog = byId("manual", HTMLDialogElement);
  /** Places such as `language#xbetza`, with the one in sight last. */
  private trail: string[] = [];

  constructor() {
    addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("[data-manual]");
      if (!link) return;
      event.preventDefault();
      if (!this.dialog.open) this.trail = [];
      this.trail.push(link.getAttribute("data-manual") ?? "");
      this.show();
    });
    onClick("manual-back", () => {
      this.trail.pop();
      this.show();
    });
  }

  private show(): void {
    const [name, anchor] = this.trail.at(-1)?.split("#") ?? [];
    const text = byId("manual-text");
    text.replaceChildren(byId(`manual-of-${name}`, HTMLTemplateElement).content.cloneNode(true));
    byId("manual-back").hidden = this.trail.length < 2;
    if (!this.dialog.open) this.dialog.showModal();
    text.scrollTop = 0;
    text.focus();
    text.querySelector(`[data-anchor="${anchor}"]`)?.scrollIntoView();
  }
}
