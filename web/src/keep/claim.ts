// Which tab may write a draft: the first of those that show it.

export class Claim {
  /** A browser without locks lets every tab write. Each then rescues its own work: see Shelf. */
  isHeld: boolean;
  private readonly ending = new AbortController();

  /** Nobody else knows of a new draft, so its claim need not wait. */
  constructor(key: string, isNew: boolean) {
    this.isHeld = isNew || !navigator.locks;
    const { signal } = this.ending;
    const hold = async (): Promise<void> => {
      this.isHeld = true;
      if (!signal.aborted) await new Promise((end) => signal.addEventListener("abort", end));
    };
    navigator.locks?.request(`presetc:${key}`, { signal }, hold).catch(() => {
      this.isHeld = true;
    });
  }

  end(): void {
    this.ending.abort();
  }
}
