// The probe's preset, box by box, and the judging of what the site showed.
import { byId, element } from "./dom";
import { copyOnClick } from "./export";
import { recall, store } from "./keep/storage";
import { type Compiler, messageOf } from "./work/compiler";

export class Probe {
  private readonly pages = byId("probe-pages", HTMLTextAreaElement);
  private isLoaded = false;

  constructor(private readonly compiler: Compiler) {
    this.pages.value = String(recall("probe") ?? "");
    this.pages.addEventListener("input", () => {
      store("probe", this.pages.value);
      void this.judge();
    });
    copyOnClick(byId("copy-report"), () => byId("probe-report").textContent, "fades");
  }

  async load(): Promise<void> {
    if (this.isLoaded) return;
    this.isLoaded = true;
    try {
      this.lay(await this.compiler.run("probePreset"));
      await this.judge();
    } catch (error) {
      this.isLoaded = false;
      byId("probe-steps").textContent = messageOf(error);
    }
  }

  /** The text has the steps, then the form's fields, then the boxes, each under a heading. */
  private lay(preset: string): void {
    const [, , steps = "", , form = "", ...boxes] = preset.split(/^==== (.*) ====\n/m);
    byId("probe-steps").textContent = steps.trim();
    const fields = [...form.matchAll(/^(.+?): +(.*)$/gm)].map(([, name = "", value = ""]) =>
      name === "Tick" ? element("p", "notice", "Tick ", element("b", "", value)) : box(name, value),
    );
    for (let index = 0; index < boxes.length; index += 2) {
      fields.push(box(boxes[index] ?? "", boxes[index + 1]?.trimEnd() ?? ""));
    }
    byId("probe-fields").replaceChildren(...fields);
  }

  private async judge(): Promise<void> {
    const pages = this.pages.value;
    const { passed, report } = await this.compiler
      .run("probeCheck", pages)
      .catch((error) => ({ passed: false, report: messageOf(error) }));
    byId("probe-result").hidden = !pages.trim();
    byId("probe-report").textContent = report;
    byId("probe-report").className = passed ? "notice good" : "notice";
  }
}

function box(name: string, value: string): HTMLElement {
  const copy = element("button", "primary", "Copy");
  copy.ariaLabel = `Copy ${name}`;
  copyOnClick(copy, () => value, "stays");
  return element("div", "field", element("b", "", name), copy, element("pre", "", value));
}
