// The two editors, and what the library has to say about their text.
import { byId, counted, onClick } from "../dom";
import { Tabs } from "../tabs";
import type { Build, Finding, Source, Vocabulary } from "../work/protocol";
import { gameCodeColours } from "./colouring";
import { Editor, type Loss } from "./editor";
import { type Apply, findingBox, type Remedy } from "./finding";
import { Help } from "./help";

const TEXTS = ["definition", "houseRules"] as const;
type Text = (typeof TEXTS)[number];

export interface Listener {
  apply: Apply;
  /** Much of a text is about to be replaced. */
  losing(): void;
  takesPaste(text: string, replacesAll: boolean): boolean;
  /** Brings the editors into sight. */
  reveal(): void;
}

export class Write {
  readonly tabs = new Tabs(byId("texts"), "text");
  private readonly help = new Help();
  readonly editors: Record<Text, Editor>;
  private placed: [Text, Finding][] = [];
  private visited = 0;
  private readonly remedy: Remedy = (change) => {
    if ("testAtLine" in change)
      this.editors.definition.removeLine(change.testAtLine, /^\s*test\s*=/i);
    else this.listener.apply(change);
  };

  constructor(private readonly listener: Listener) {
    const { apply, losing, takesPaste } = listener;
    const edit = (changes: Partial<Source>, loss: Loss): void => {
      if (loss !== "little") losing();
      apply(changes);
    };
    this.editors = {
      definition: new Editor({
        parent: byId("definition-editor"),
        label: "Definition",
        placeholder: "Paste your Interactive Diagram here: its definition, or the whole web page.",
        extension: this.help.extension,
        onEdit: (definition, loss) =>
          edit(loss === "all" ? { definition, diagram: 0 } : { definition }, loss),
        takesPaste,
        apply: this.remedy,
      }),
      houseRules: new Editor({
        parent: byId("house-rules-editor"),
        label: "House rules",
        placeholder: "Most variants need nothing here.",
        extension: gameCodeColours,
        onEdit: (houseRules, loss) => edit({ houseRules }, loss),
        apply: this.remedy,
      }),
    };
    onClick("find", () => this.editors[this.tabs.current as Text].find());
    onClick("next-finding", () => {
      const next = this.placed[this.visited++ % this.placed.length];
      if (next) this.goTo(...next);
    });
  }

  learn(vocabulary: Vocabulary): void {
    this.editors.definition.reconfigure(this.help.learn(vocabulary));
  }

  load(source: Source): void {
    for (const text of TEXTS) this.editors[text].load(source[text]);
    this.help.clear();
    byId("house-guide", HTMLDetailsElement).open = !source.houseRules.trim();
  }

  say(state: "empty" | "ready" | "failing", summary: string): void {
    byId("summary").textContent = summary;
    byId("summary").className = state;
  }

  show(build: Omit<Build, "preset">): void {
    const all = located(build);
    this.placed = all.filter(([, { span }]) => span !== null);
    this.visited = 0;
    for (const text of TEXTS) {
      this.editors[text].mark(build[text].filter(({ span }) => span !== null));
    }
    const unplaced = all.filter(([, { span }]) => span === null);
    byId("findings").replaceChildren(...unplaced.map(([, it]) => findingBox(it, this.remedy)));

    const counts = ["error", "warning", "note"].flatMap((severity) => {
      const count = this.placed.filter(([, finding]) => finding.severity === severity).length;
      return count > 0 ? [counted(count, severity)] : [];
    });
    byId("next-finding").textContent = `Show ${counts.join(", ")}`;
    byId("next-finding").hidden = counts.length === 0;
    const hasSeveral = build.definition.some(
      ({ code }) => code === "several-diagrams" || code === "no-such-diagram",
    );
    byId("diagram-choice").hidden = !hasSeveral && !build.isChosen;
    byId("no-definition").hidden = !build.definition.some(({ code }) => code === "no-pieces");
  }

  /** The errors, each with a way to its line. */
  errors(build: Build): HTMLElement[] {
    return located(build)
      .filter(([, { severity }]) => severity === "error")
      .map(([text, finding]) => findingBox(finding, this.remedy, () => this.goTo(text, finding)));
  }

  private goTo(text: Text, finding: Finding): void {
    this.listener.reveal();
    this.tabs.show(text);
    this.editors[text].goTo(finding);
  }
}

function located(build: Omit<Build, "preset">): [Text, Finding][] {
  return TEXTS.flatMap((text) => build[text].map((finding): [Text, Finding] => [text, finding]));
}
