// Shows the parts of the library's paste sheet, so that the page and the command cannot disagree.
import { byId, element } from "./dom";
import { copyOnClick } from "./export";

/** The sheet's sections stand bare here. Its colours come from the page, under the same names. */
const FITTING = `
  section { padding: 0; border: 0; margin-bottom: 1.5rem; background: none; }
  .warning { padding: .8rem 1rem; }
  #paste > h2 { display: none; }`;

/** The library has escaped the user's text, and the page's policy would run no script of it. */
export class Sheet {
  private readonly page: Document;

  constructor(html: string) {
    this.page = new DOMParser().parseFromString(html, "text/html");
    // These links lead from one part to another, and those are in different tabs here.
    for (const link of this.page.querySelectorAll("a[href^='#']")) {
      link.replaceWith(...link.childNodes);
    }
  }

  parts(selector: string): Node[] {
    return [...this.page.querySelectorAll(selector)].map((part) => document.importNode(part, true));
  }

  style(fitting: string): Node[] {
    return [...this.parts("head > style"), element("style", "", fitting)];
  }
}

export class SheetView {
  private readonly see = byId("see-sheet").attachShadow({ mode: "open" });
  private readonly paste = byId("paste-sheet").attachShadow({ mode: "open" });

  show(html: string): void {
    const sheet = new Sheet(html);
    const seen = sheet.parts("body > svg, main > :not(#paste, #untried)");
    this.see.replaceChildren(...sheet.style(FITTING), ...seen);
    const pasted = sheet.parts("main > .warning, #paste, #untried");
    this.paste.replaceChildren(...sheet.style(FITTING), ...pasted);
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
