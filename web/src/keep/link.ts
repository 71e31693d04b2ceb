// A draft in the fragment of a link, which a browser sends to no server.
import { fromBase64, toBase64 } from "./bytes";
import { type Draft, draftFrom, sourceOf } from "./draft";

export const MARK = "#variant=";

/** A short link can unpack to far more than any definition. */
const MAX_BYTES = 16_000_000;

export async function linkTo(draft: Draft): Promise<string> {
  const json = new Blob([JSON.stringify({ name: draft.name, ...sourceOf(draft) })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const fragment = toBase64(new Uint8Array(await packed.arrayBuffer()));
  return new URL(MARK + fragment, location.href).href;
}

/** Rejects a fragment that is damaged or too large. */
export async function draftIn(fragment: string): Promise<Draft> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error("the link holds too much");
      controller.enqueue(chunk);
    },
  });
  const packed = new Blob([fromBase64(fragment.slice(MARK.length))]).stream();
  const json = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return draftFrom(await new Response(json).json());
}
