// Colours, completion and a line of help for the definition. The words and their meanings are the library's.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { Compartment, type EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { byId, element, phrase } from "../dom";
import type { Vocabulary } from "../work/protocol";
import { definitionColours } from "./colouring";

const FIELDS = [
  ["name", "What the piece is called."],
  ["ID", "Its letter in moves and in other lines."],
  [
    "move",
    "In XBetza: `N` leaps as a knight, `B` and `R` slide, `W` and `F` step, `fmW` only moves ahead.",
  ],
  ["image", "The name of its picture on the site."],
  ["squares", "White's, as `b1,g1` or `a2-h2`. Black's follow by symmetry, or come after `,,`."],
  ["hand", "How many each side starts with in hand."],
] as const;

const PARAMETER = /^\s*(\w+)\s*=/;
/** The name and the ID of a piece line. */
const PIECE = /^([^:=#\n]*):([^:\n]*):.*:.*:/gm;
const LIST_NAME = /^\s*(?:group|region)\s*=\s*([^:\n]+):/gim;

export class Help {
  private vocabulary: Vocabulary = { parameters: [], pieces: [] };

  /** The colours are drawn afresh once the vocabulary has come. */
  private readonly colours = new Compartment();

  readonly extension: Extension = [
    this.colours.of(this.colouring()),
    autocompletion({ override: [(context) => this.complete(context)], icons: false }),
    EditorView.updateListener.of(({ state, selectionSet, docChanged, focusChanged }) => {
      if (selectionSet || docChanged || focusChanged) this.show(state);
    }),
  ];

  learn(vocabulary: Vocabulary): StateEffect<unknown> {
    this.vocabulary = vocabulary;
    return this.colours.reconfigure(this.colouring());
  }

  clear(): void {
    byId("line-help").replaceChildren();
  }

  private colouring(): Extension {
    return definitionColours((line) => this.parameterOf(line)?.form ?? "");
  }

  private parameterOf(line: string): Vocabulary["parameters"][number] | undefined {
    const given = PARAMETER.exec(line)?.[1]?.toLowerCase();
    return this.vocabulary.parameters.find(({ name }) => name.toLowerCase() === given);
  }

  private complete(context: CompletionContext): CompletionResult | null {
    const { state, pos, explicit } = context;
    const line = state.doc.lineAt(pos);
    const before = line.text.slice(0, pos - line.from);
    const parameter = this.parameterOf(before);
    const word = /[a-z]\w*$|$/i.exec(before)?.[0] ?? "";
    const from = pos - word.length;
    if (parameter) {
      // One letter is more often a whole ID or a square's start, and Enter must then end the line.
      if (word.length < 2 && !explicit) return null;
      const names = /PIECE|SQUARES/.test(parameter.form) ? namesIn(state) : [];
      // A looser match would take the IDs `QN` for the start of "queen".
      const words = [...parameter.words, ...names].filter((label) => label.startsWith(word));
      return words.includes(word) ? null : { from, options: words.map((label) => ({ label })) };
    }
    if (line.text.trim() !== word || !(word || explicit)) return null;
    const { parameters, pieces } = this.vocabulary;
    const options: Completion[] = [
      ...parameters.map(({ name, help }) => ({
        label: name,
        apply: `${name}=`,
        detail: plain(help),
      })),
      ...pieces.map(({ name, id, moves, image, help }) => {
        const isTaken = [...state.doc.toString().matchAll(PIECE)].some((it) => it[2] === id);
        const own = isTaken ? name.slice(0, 2).toUpperCase() : id;
        return { label: name, apply: `${name}:${own}:${moves}:${image}:`, detail: help };
      }),
    ];
    return { from, options };
  }

  private show(state: EditorState): void {
    const { head } = state.selection.main;
    const line = state.doc.lineAt(head);
    const parameter = this.parameterOf(line.text);
    const box = byId("line-help");
    if (parameter) {
      const form = element("code", "", element("b", "", parameter.name), `=${parameter.form}`);
      box.replaceChildren(form, " ", element("span", "", ...phrase(parameter.help)));
    } else if (/^[^=#]*:/.test(line.text)) {
      const at = line.text.slice(0, head - line.from).split(/:(?!\/\/)/).length - 1;
      const shown = FIELDS.slice(0, Math.max(5, at + 1));
      const form = shown.flatMap(([field], index) => [
        index > 0 && ":",
        index === at ? element("b", "", field) : field,
      ]);
      const known = this.vocabulary.pieces.find(({ name }) =>
        line.text.trim().toLowerCase().startsWith(`${name}:`),
      );
      const help =
        at === 0 && known
          ? `The usual ${known.name} is \`${known.moves}\`. ${known.help}.`
          : FIELDS[at]?.[1];
      box.replaceChildren(
        element("code", "", ...form),
        " ",
        element("span", "", ...phrase(help ?? "")),
      );
    } else box.replaceChildren();
  }
}

/** Those of the text's pieces, groups and regions. */
function namesIn(state: EditorState): string[] {
  const text = state.doc.toString();
  const names = [...text.matchAll(PIECE), ...text.matchAll(LIST_NAME)];
  return [...new Set(names.map(([, name = ""]) => name.trim()))].filter(Boolean);
}

function plain(help: string): string {
  return help.replaceAll("`", "");
}
