// Shows the parts of the library's paste sheet, so that the page and the command cannot disagree.
import { byId, element } from "./dom";
import { copyOnClick } from "./export";

/** The sheet's sections stand bare here. Its colours come from the page, under the same names. */
const FITTING = `
  section { padding: 0; border: 0; margin-bottom: 1.5rem; background: none; }
  .warning { padding: .8rem 1rem; }
  #paste > h2 { display: none; }`;

export class SheetView {
  private readonly see = byId("see-sheet").attachShadow({ mode: "open" });
  private readonly paste = byId("paste-sheet").attachShadow({ mode: "open" });

  /** The library has escaped the user's text, and the page's policy would run no script of it. */
  show(html: string): void {
    const sheet = new DOMParser().parseFromString(html, "text/html");
    // Its links lead from one part to another, and those are in different tabs here.
    for (const link of sheet.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    const parts = (selector: string): Node[] =>
      [...sheet.querySelectorAll(selector)].map((part) => document.importNode(part, true));
    const style = (): Node[] => [...parts("head > style"), element("style", "", FITTING)];
    this.see.replaceChildren(...style(), ...parts("body > svg, main > :not(#paste, #untried)"));
    this.paste.replaceChildren(...style(), ...parts("main > .warning, #paste"));
    for (const control of this.paste.querySelectorAll<HTMLElement>("[data-copies]")) {
      const text = this.paste.getElementById(control.dataset.copies ?? "")?.textContent ?? "";
      copyOnClick(control, () => text, "stays");
    }
  }

  clear(): void {
    this.see.replaceChildren();
    this.paste.replaceChildren();
  }
}
