// Colours that help the eye along a line. What the text means is for the library to say.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, color: "var(--accent)" },
    { tag: tags.string, color: "var(--done)" },
    { tag: tags.number, color: "var(--place)" },
    { tag: tags.strong, fontWeight: "700" },
    { tag: [tags.comment, tags.punctuation], color: "var(--soft)" },
  ]),
);

/** The field of a piece line that holds its moves. */
const MOVES = 2;
const REMARK = /^\s+(\/\/|#(?=\s|$)).*/;

/** The parts of a parameter's value, by the placeholder that its form has for them. */
const STYLES: Record<string, string> = {
  XBETZA: "string",
  NAME: "strong",
  SQUARES: "number",
  FROM: "number",
  TO: "number",
};

/** `formOf` gives the shape of the value of a line's parameter, such as `PIECES: SQUARES`. */
export function definitionColours(formOf: (line: string) => string): Extension {
  const language = StreamLanguage.define<{ field: number; form: string[] | null }>({
    startState: () => ({ field: 0, form: null }),
    token(stream, state): string | null {
      if (stream.sol()) {
        [state.field, state.form] = [0, null];
        if (stream.match(/^\s*(#|\/\/).*/)) return "comment";
        if (stream.match(/^\s*\w+\s*=/)) {
          state.form = formOf(stream.string).split(": ");
          return "keyword";
        }
        if (stream.match(/^[^:=<]*(?=:)/) && stream.current()) return "strong";
      }
      if (stream.match(REMARK)) return "comment";
      if (stream.eat(":")) {
        state.field++;
        return "punctuation";
      }
      stream.match(/^\s*(:\/\/|[^:\s])*/);
      if (!state.form) return state.field === MOVES ? "string" : null;
      // A test's FEN shifts its fields, so a word is looked for in all of them.
      const words = state.form.flatMap((field) => field.split("|"));
      if (/[a-z]/.test(stream.current()) && words.includes(stream.current().trim()))
        return "keyword";
      return STYLES[state.form[state.field] ?? ""] ?? null;
    },
  });
  return [colours, language];
}

export const gameCodeColours: Extension = [
  colours,
  StreamLanguage.define<{ isCommand: boolean }>({
    startState: () => ({ isCommand: true }),
    token(stream, state): string | null {
      if (stream.eatSpace()) return null;
      if (stream.match(/^\/\/.*/)) return "comment";
      if (stream.match(/^"[^"]*"?/)) return "string";
      const wasCommand = state.isCommand;
      state.isCommand = Boolean(stream.eat(/[;:]/));
      if (state.isCommand) return "punctuation";
      stream.eatWhile(/[^\s;:"]/);
      return wasCommand ? "keyword" : null;
    },
  }),
];
