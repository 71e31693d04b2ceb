// A game as text. The site's log does not say how a game started, so a comment does.
import { capitalised } from "../dom";
import type { Color, Scene, Start } from "../work/protocol";

/** The number of the round that a move belongs to, and its side. `ply` counts from 0. */
function place({ movedFirst }: Scene, ply: number): [round: number, side: Color] {
  const slot = ply + (movedFirst === "black" ? 1 : 0);
  return [(slot >> 1) + 1, slot % 2 ? "black" : "white"];
}

export function moveName(scene: Scene, ply: number): string {
  const [round, side] = place(scene, ply);
  return `${capitalised(side)}'s move ${round}`;
}

/** As the site logs a game: each round has its number, and a move a line. */
export function logText(scene: Scene, { seed, position }: Start): string {
  const moves = scene.log.map((move, ply) => {
    const [round, side] = place(scene, ply);
    return `${round}${side === "black" ? "..." : "."} ${move}\n`;
  });
  const shuffle = scene.isShuffled ? `// Shuffle: ${seed}\n` : "";
  return (position ? `// Position: ${position}\n` : shuffle) + moves.join("");
}

export function startIn(text: string): Start | undefined {
  const seed = /^\s*\/\/ Shuffle: (\d+)/m.exec(text)?.[1];
  const position = /^\s*\/\/ Position: (.+)/m.exec(text)?.[1];
  if (seed === undefined && position === undefined) return undefined;
  return { seed: Number(seed ?? 0) >>> 0, position: position?.trim() ?? "" };
}

export function standing({ result, toMove }: Scene): string {
  if (result === "ongoing") return `${capitalised(toMove)} to move`;
  return result === "draw" ? "The game is drawn" : `${capitalised(result)} wins`;
}
