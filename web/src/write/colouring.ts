// Colours that help the eye along a line. What the text means is for the library to say.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, color: "var(--accent)" },
    { tag: tags.string, color: "var(--done)" },
    { tag: tags.strong, fontWeight: "700" },
    { tag: [tags.comment, tags.punctuation], color: "var(--soft)" },
  ]),
);

/** The field of a piece line that holds its moves. */
const MOVES = 2;

export const definitionColours: Extension = [
  colours,
  StreamLanguage.define<{ field: number }>({
    startState: () => ({ field: 0 }),
    token(stream, state): string | null {
      if (stream.sol()) {
        state.field = 0;
        if (stream.match(/^\s*\w+(?=\s*=)/)) return "keyword";
        if (stream.match(/^[^:=<]*(?=:)/) && stream.current()) return "strong";
      }
      if (stream.eat(":")) {
        state.field++;
        return "punctuation";
      }
      stream.eatWhile(/[^:]/);
      return state.field === MOVES ? "string" : null;
    },
  }),
];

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
