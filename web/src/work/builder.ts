// Keeps the preset in step with the text.
import { Cancelled, Compiler, messageOf } from "./compiler";
import type { Build, Source } from "./protocol";

/** How long a job for older text may go on. Most end sooner than a new worker would start. */
const GRACE_MS = 250;

export interface Listener {
  built(source: Source, build: Build): void;
  drawn(sheet: string): void;
  failed(message: string): void;
}

export class Builder {
  private readonly compiler = new Compiler();
  private next: { source: Source; title: string } | null = null;
  private isRunning = false;
  private isOutdated = false;
  private grace = 0;

  constructor(private readonly listener: Listener) {}

  build(source: Source, title: string): void {
    this.cancel();
    this.next = { source, title };
    if (!this.isRunning) void this.drain();
  }

  cancel(): void {
    this.next = null;
    if (!this.isRunning || this.isOutdated) return;
    this.isOutdated = true;
    this.grace = window.setTimeout(() => this.compiler.stop(), GRACE_MS);
  }

  private async drain(): Promise<void> {
    this.isRunning = true;
    while (this.next) {
      const { source, title } = this.next;
      this.next = null;
      this.isOutdated = false;
      try {
        await this.run(source, title);
      } catch (error) {
        const isNews = !(this.isOutdated || error instanceof Cancelled);
        if (isNews) this.listener.failed(messageOf(error));
      }
      clearTimeout(this.grace);
    }
    this.isRunning = false;
  }

  /** The findings come first, since a large game's diagrams take longer. */
  private async run(source: Source, title: string): Promise<void> {
    const build = await this.compiler.run("build", source);
    if (this.isOutdated) return;
    this.listener.built(source, build);
    if (!build.preset) return;
    const sheet = await this.compiler.run("sheet", source, title);
    if (!this.isOutdated) this.listener.drawn(sheet);
  }
}
