// The page's handle on a worker. A worker that crashes or runs away is ended, and the next job gets a new one.
import { byId } from "../dom";
import { fromBase64 } from "../keep/bytes";
import type { Jobs, Reply, Request } from "./protocol";

/** The bundled text of worker.ts. */
declare const WORKER: string;

const PATIENCE_SECONDS = 30;

const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

async function compile(): Promise<WebAssembly.Module> {
  const packed = new Blob([fromBase64(byId("wasm").textContent)]).stream();
  const bytes = new Response(packed.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await bytes.arrayBuffer());
}

const compiled = compile();

/** The job was called off, and there is nothing to tell. */
export class Cancelled extends Error {}

/** The worker is gone, and any game with it. */
export class Broken extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export class Compiler {
  onProgress: () => void = () => {};
  private worker: Worker | undefined;
  private pending: Pending[] = [];
  private watchdog = 0;

  /** A worker that the user can cancel may take as long as it needs. */
  constructor(private readonly limit: "timed" | "untimed" = "timed") {}

  get isBusy(): boolean {
    return this.pending.length > 0;
  }

  run<Job extends keyof Jobs>(
    job: Job,
    ...args: Parameters<Jobs[Job]>
  ): Promise<ReturnType<Jobs[Job]>> {
    return new Promise((resolve, reject) => {
      this.worker ??= this.start();
      const worker = this.worker;
      this.pending.push({ resolve, reject });
      if (this.pending.length === 1) this.watch();
      compiled.then(
        (module) => worker.postMessage({ module, job, args } satisfies Request),
        (error) => this.stop(new Broken(`This browser cannot run presetc: ${messageOf(error)}`)),
      );
    });
  }

  stop(reason: Error = new Cancelled()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.pending.splice(0)) reject(reason);
    this.watch();
  }

  private start(): Worker {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker === this.worker) this.receive(data);
    };
    worker.onerror = ({ message }) => this.crash(message);
    return worker;
  }

  private receive(reply: Reply): void {
    if (reply.kind === "progress") this.onProgress();
    else if (reply.kind === "done") this.pending.shift()?.resolve(reply.value);
    else if (reply.kind === "refused") this.pending.shift()?.reject(new Error(reply.message));
    else this.crash(reply.message);
    this.watch();
  }

  private crash(detail: string): void {
    const message = "presetc failed. The fault is its own, and your text is safe.";
    this.stop(new Broken(`${message} Please report it, with this: ${detail}`));
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    if (!this.isBusy || this.limit === "untimed") return;
    const message = `This took over ${PATIENCE_SECONDS} seconds, and was stopped. Your text is safe.`;
    this.watchdog = window.setTimeout(
      () => this.stop(new Broken(message)),
      PATIENCE_SECONDS * 1000,
    );
  }
}
