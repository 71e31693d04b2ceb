// The two probes, field by field, and the judging of what the site showed.
import { byId, capitalised, element, phrase } from "./dom";
import { copyOnClick, field } from "./export";
import { recall, store } from "./keep/storage";
import { type Compiler, messageOf } from "./work/compiler";
import type { ProbeFinding, ProbeForm, Question } from "./work/protocol";

const HEADINGS = { failed: "Failed", untested: "Not tested yet", held: "Held" } as const;

export class Probe {
  private readonly pages = byId("probe-pages", HTMLTextAreaElement);
  /** The lines that carry the answers, by the name of the question. */
  private readonly answers: Record<string, string> = Object(recall("probe-answers"));
  private report = "";
  private includePath = "";

  constructor(private readonly compiler: Compiler) {
    this.pages.value = String(recall("probe") ?? "");
    this.pages.addEventListener("input", () => {
      store("probe", this.pages.value);
      void this.judge();
    });
    byId("probe-kinds").addEventListener("change", () => this.load(this.includePath));
    copyOnClick(byId("copy-report"), () => this.report, "fades");
  }

  async load(includePath: string): Promise<void> {
    this.includePath = includePath;
    const ofInclude = byId("probe-include", HTMLInputElement).checked;
    const shown = JSON.stringify([ofInclude, includePath]);
    if (byId("probe-fields").dataset.shows === shown) return;
    try {
      this.lay(await this.compiler.run("probeForm", ofInclude ? includePath : null));
      byId("probe-fields").dataset.shows = shown;
      await this.judge();
    } catch (error) {
      byId("probe-fields").textContent = capitalised(messageOf(error));
    }
  }

  private lay({ steps, hints, questions, fields, ticked, boxes }: ProbeForm): void {
    const items = (texts: string[]): Node[] => texts.map((it) => element("li", "", ...phrase(it)));
    byId("probe-steps").replaceChildren(...items(steps));
    byId("probe-hints").replaceChildren(...items(hints));
    byId("probe-fields").replaceChildren(
      ...fields.map(field),
      element("p", "notice", "Tick ", element("b", "", ticked)),
      ...boxes.map(field),
    );
    byId("probe-questions").replaceChildren(...questions.map((question) => this.ask(question)));
    byId("probe-asking").hidden = questions.length === 0;
  }

  private ask({ name, text, choices, line }: Question): HTMLElement {
    const options = choices.map((choice) => new Option(choice, line.replace(/\?(?=]$)/, choice)));
    const select = element("select", "", new Option("Choose", ""), ...options);
    select.value = this.answers[name] ?? "";
    select.addEventListener("change", () => {
      this.answers[name] = select.value;
      store("probe-answers", this.answers);
      void this.judge();
    });
    return element("label", "question", element("span", "", ...phrase(text)), select);
  }

  private async judge(): Promise<void> {
    const pages = [this.pages.value, ...Object.values(this.answers)].join("\n");
    const { findings, text } = await this.compiler
      .run("probeCheck", pages)
      .catch((error) => ({ findings: [], text: messageOf(error) }));
    this.report = text;
    byId("probe-result").hidden = !pages.trim();
    byId("probe-sharing").hidden = findings.length === 0;
    const groups = Object.entries(HEADINGS).map(([verdict, heading]) => {
      const own = findings.filter((finding) => finding.verdict === verdict);
      const title = element("summary", "", element("b", "", `${heading}: ${own.length}`));
      const group = element(
        "details",
        `notice ${verdict}`,
        title,
        element("ul", "", ...own.map(told)),
      );
      [group.open, group.hidden] = [verdict === "failed", own.length === 0];
      return group;
    });
    const none = element(
      "p",
      "notice",
      "This text has no line of a probe. Copy all the text of each page that the site showed.",
    );
    byId("probe-report").replaceChildren(...(findings.length > 0 ? groups : [none]));
  }
}

function told({ claim, remark, verdict, needed_by }: ProbeFinding): HTMLElement {
  return element(
    "li",
    "",
    ...phrase(capitalised(claim)),
    remark !== null && element("p", "hint", ...phrase(capitalised(remark))),
    verdict === "failed" && element("p", "hint", ...phrase(`Needed by ${needed_by}`)),
  );
}
