// A text editor that shows findings at their lines.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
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
import { findingBox, type Remedy } from "./finding";

class FindingWidget extends WidgetType {
  constructor(
    private readonly finding: Finding,
    private readonly apply: Remedy,
  ) {
    super();
  }

  override eq({ finding }: FindingWidget): boolean {
    const { message, help, line } = this.finding;
    return finding.message === message && finding.help === help && finding.line === line;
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

/** How much of the text an edit has removed. */
export type Loss = "little" | "much" | "all";

/** In characters: more than a line or two. */
const MUCH = 80;

export interface EditorOptions {
  parent: HTMLElement;
  label: string;
  placeholder: string;
  /** What is particular to this text, such as its colours. */
  extension: Extension;
  onEdit(text: string, loss: Loss): void;
  /** Whether a paste is dealt with elsewhere. */
  takesPaste?(text: string, replacesAll: boolean): boolean;
  apply: Remedy;
}

export class Editor {
  private readonly view: EditorView;

  constructor(private readonly options: EditorOptions) {
    this.view = new EditorView({ parent: options.parent });
  }

  /** Starts a new history, so that undo cannot bring in another draft's text. */
  load(text: string): void {
    const { label, extension, onEdit, takesPaste } = this.options;
    const extensions = [
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      search({ top: true }),
      placeholder(this.options.placeholder),
      extension,
      widgets,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state, startState, changes }) => {
        let removed = 0;
        changes.iterChangedRanges((from, to) => {
          removed += to - from;
        });
        const some = removed > MUCH ? "much" : "little";
        const isAll = removed > 1 && removed === startState.doc.length;
        if (docChanged) onEdit(state.doc.toString(), isAll ? "all" : some);
      }),
      EditorView.domEventHandlers({
        paste({ clipboardData }, { state }) {
          const { from, to } = state.selection.main;
          const rest = state.sliceDoc(0, from) + state.sliceDoc(to);
          return takesPaste?.(clipboardData?.getData("text/plain") ?? "", !rest.trim()) ?? false;
        },
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** In place of the selection. */
  insert(text: string): void {
    const insertion = this.view.state.replaceSelection(text);
    this.view.dispatch(insertion, { userEvent: "input.paste", scrollIntoView: true });
    this.view.focus();
  }

  /** As an edit that can be undone, of no more than the part that differs. */
  rewrite(text: string): void {
    const old = this.view.state.doc.toString();
    let [from, kept] = [0, 0];
    const most = Math.min(old.length, text.length);
    while (from < most && old[from] === text[from]) from++;
    while (from + kept < most && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
    this.view.dispatch({ changes, selection: { anchor: from }, scrollIntoView: true });
  }

  /** The text may have changed since the finding, so the line has to look as expected. */
  removeLine(number: number, expected: RegExp): void {
    const { doc } = this.view.state;
    const { from, to, text } = doc.line(Math.min(number, doc.lines));
    if (expected.test(text))
      this.view.dispatch({ changes: { from, to: Math.min(to + 1, doc.length) } });
  }

  reconfigure(effects: StateEffect<unknown>): void {
    this.view.dispatch({ effects });
  }

  find(): void {
    openSearchPanel(this.view);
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
