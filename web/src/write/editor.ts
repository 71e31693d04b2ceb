// A text editor that shows findings at their lines.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
  WidgetType,
} from "@codemirror/view";
import { element } from "../dom";
import type { Finding } from "../work/protocol";
import { type Apply, findingBox } from "./finding";

class FindingWidget extends WidgetType {
  constructor(
    private readonly finding: Finding,
    private readonly apply: Apply,
  ) {
    super();
  }

  override eq({ finding }: FindingWidget): boolean {
    return finding.message === this.finding.message && finding.help === this.finding.help;
  }

  override toDOM(): HTMLElement {
    return element("div", "at-line", findingBox(this.finding, this.apply));
  }
}

const setWidgets = StateEffect.define<DecorationSet>();

const widgets = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, { effects, changes }) =>
    effects.find((effect) => effect.is(setWidgets))?.value ?? shown.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export interface EditorOptions {
  parent: HTMLElement;
  label: string;
  placeholder: string;
  colours: Extension;
  onEdit(text: string): void;
  apply: Apply;
}

export class Editor {
  private readonly view: EditorView;

  constructor(private readonly options: EditorOptions) {
    this.view = new EditorView({ parent: options.parent });
  }

  /** Starts a new history, so that undo cannot bring in another draft's text. */
  load(text: string): void {
    const { label, colours, onEdit } = this.options;
    const extensions = [
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      placeholder(this.options.placeholder),
      colours,
      widgets,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onEdit(state.doc.toString());
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** `findings` are about the present text, and each has a span. */
  mark(findings: Finding[]): void {
    const { state } = this.view;
    const offset = this.offsets();
    const marks = findings.map((finding): [Finding, Diagnostic] => {
      const { span, severity, message } = finding;
      const [from, to] = [offset(span?.start ?? 0), offset(span?.end ?? 0)];
      return [finding, { from, to, message, severity: severity === "note" ? "info" : severity }];
    });
    const boxes = marks.map(([finding, { from }]) => {
      const widget = new FindingWidget(finding, this.options.apply);
      return Decoration.widget({ widget, block: true, side: 1 }).range(state.doc.lineAt(from).to);
    });
    const underlines = marks.map(([, underline]) => underline);
    this.view.dispatch(setDiagnostics(state, underlines), {
      effects: setWidgets.of(Decoration.set(boxes, true)),
    });
  }

  goTo({ span }: Finding): void {
    const anchor = this.offsets()(span?.start ?? 0);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
    this.view.focus();
  }

  /** From the library's offsets, which count bytes after any byte order mark, to the editor's. */
  private offsets(): (byte: number) => number {
    const text = this.view.state.doc.toString();
    const mark = text.startsWith("\ufeff") ? 1 : 0;
    const bytes = new TextEncoder().encode(text.slice(mark));
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    return (byte) => Math.min(text.length, mark + decoder.decode(bytes.subarray(0, byte)).length);
  }
}
