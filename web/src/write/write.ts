// The two editors, and what the library has to say about their text.
import { byId, counted, onClick } from "../dom";
import { Tabs } from "../tabs";
import type { Build, Finding, Source } from "../work/protocol";
import { definitionColours, gameCodeColours } from "./colouring";
import { Editor } from "./editor";
import { type Apply, findingBox } from "./finding";

const TEXTS = ["definition", "houseRules"] as const;
type Text = (typeof TEXTS)[number];

export class Write {
  readonly tabs = new Tabs(byId("texts"), "text");
  private readonly editors: Record<Text, Editor>;
  private placed: [Text, Finding][] = [];
  private visited = 0;

  constructor(
    private readonly apply: Apply,
    private readonly reveal: () => void,
  ) {
    this.editors = {
      definition: new Editor({
        parent: byId("definition-editor"),
        label: "Definition",
        placeholder: "Paste your Interactive Diagram here: its definition, or the whole web page.",
        colours: definitionColours,
        onEdit: (definition) => apply({ definition }),
        apply,
      }),
      houseRules: new Editor({
        parent: byId("house-rules-editor"),
        label: "House rules",
        placeholder: "Most variants need nothing here.",
        colours: gameCodeColours,
        onEdit: (houseRules) => apply({ houseRules }),
        apply,
      }),
    };
    onClick("next-finding", () => {
      const next = this.placed[this.visited++ % this.placed.length];
      if (next) this.goTo(...next);
    });
  }

  load(source: Source): void {
    for (const text of TEXTS) this.editors[text].load(source[text]);
  }

  say(state: "empty" | "ready" | "failing", summary: string): void {
    byId("summary").textContent = summary;
    byId("summary").className = state;
  }

  show(source: Source, build: Omit<Build, "preset">): void {
    const all = located(build);
    this.placed = all.filter(([, { span }]) => span !== null);
    this.visited = 0;
    for (const text of TEXTS) {
      this.editors[text].mark(build[text].filter(({ span }) => span !== null));
    }
    const unplaced = all.filter(([, { span }]) => span === null);
    byId("findings").replaceChildren(...unplaced.map(([, it]) => findingBox(it, this.apply)));

    const counts = ["error", "warning", "note"].flatMap((severity) => {
      const count = this.placed.filter(([, finding]) => finding.severity === severity).length;
      return count > 0 ? [counted(count, severity)] : [];
    });
    byId("next-finding").textContent = `Show ${counts.join(", ")}`;
    byId("next-finding").hidden = counts.length === 0;
    const hasSeveral = build.definition.some(({ code }) => code === "several-diagrams");
    byId("diagram-choice").hidden = !hasSeveral && source.diagram === 0;
  }

  /** The errors, each with a way to its line. */
  errors(build: Build): HTMLElement[] {
    return located(build)
      .filter(([, { severity }]) => severity === "error")
      .map(([text, finding]) => findingBox(finding, this.apply, () => this.goTo(text, finding)));
  }

  private goTo(text: Text, finding: Finding): void {
    this.reveal();
    this.tabs.show(text);
    this.editors[text].goTo(finding);
  }
}

function located(build: Omit<Build, "preset">): [Text, Finding][] {
  return TEXTS.flatMap((text) => build[text].map((finding): [Text, Finding] => [text, finding]));
}
