// Runs the library, one job at a time.
import * as library from "../../target/bindings/compiler.js";
import type { Answer, Build, Finding, Jobs, Replayed, Reply, Request } from "./protocol";

interface RawBuild {
  preset: Build["preset"];
  findings: { definition: Finding[][]; houseRules: Finding[][]; setting: string | null };
}

const reply = (message: Reply): void => postMessage(message);
const { parse, stringify } = JSON;

let panic: string | undefined;
let opened: library.Game | undefined;

Object.assign(globalThis, {
  presetcHost: {
    panicked(message: string): void {
      panic = message;
    },
    progressed: (): void => reply({ kind: "progress" }),
  },
});

/** The library throws plain errors. A trap or an overflow of the stack is of a subclass. */
function isRefusal(error: unknown): error is Error {
  return error instanceof Error && error.name === "Error" && panic === undefined;
}

function game(): library.Game {
  if (!opened) throw new Error("no game is open");
  return opened;
}

function replay(moves: string[]): Replayed {
  let stopped: string | null = null;
  game().rewind(0);
  for (const [index, move] of moves.entries()) {
    try {
      const { choices }: Answer = parse(game().attempt(move));
      game().enter((choices.length === 1 && choices[0]?.entered) || move);
      reply({ kind: "progress" });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      stopped = `Move ${index + 1}, “${move}”, cannot be played: ${error.message}`;
      break;
    }
  }
  return { scene: parse(game().scene()), stopped };
}

const jobs: Jobs = {
  build(source): Build {
    const { preset, findings }: RawBuild = parse(library.build(stringify(source)));
    const definition = findings.definition.flat();
    if (findings.setting !== null) {
      const unplaced = { help: null, line: null, span: null };
      definition.push({
        code: "bad-setting",
        severity: "error",
        message: findings.setting,
        ...unplaced,
      });
    }
    return { preset, definition, houseRules: findings.houseRules.flat() };
  },
  sheet: (source, title) => library.sheet(stringify(source), title),
  verify: (source, games) => parse(library.verify(stringify(source), games)),
  decode: (bytes) => library.decode(bytes),
  starters: () => parse(library.starters()),
  probePreset: () => library.probe_preset(),
  probeCheck: (pages) => parse(library.probe_check(pages)),
  open(source, seed, moves): Replayed {
    opened = new library.Game(stringify(source), seed);
    return replay(moves);
  },
  replay,
  load: (log) => replay(library.read_log(log)),
  attempt: (text) => parse(game().attempt(text)),
  click: (from, to) => parse(game().click(from, to)),
  enter(entered) {
    game().enter(entered);
    return parse(game().scene());
  },
  rewind(moves) {
    game().rewind(moves);
    return parse(game().scene());
  },
};

addEventListener("message", ({ data: { module, job, args } }: MessageEvent<Request>) => {
  try {
    library.initSync({ module });
    reply({ kind: "done", value: Reflect.apply(jobs[job], jobs, args) });
  } catch (error) {
    if (isRefusal(error)) reply({ kind: "refused", message: error.message });
    else reply({ kind: "crashed", message: panic ?? String(error) });
  }
});
