// The user's drafts. Whatever is opened becomes a new one, so nothing is ever overwritten.
import { BLANK, type Draft, draftFrom, isBlank, sourceOf } from "./draft";
import { onStoredElsewhere, recall, store, storedKeys } from "./storage";

const DRAFT = "draft:";

const newKey = (): string => `${DRAFT}${Date.now()}-${Math.random().toString(36).slice(2)}`;

export class Shelf {
  /** Another draft is in front, or this one was changed in another tab. */
  onSwitch: () => void = () => {};
  private readonly drafts = new Map<string, Draft>();
  private front: string;

  constructor() {
    for (const key of storedKeys().sort()) this.read(key);
    const wanted = [recall("front", "tab"), recall("front"), ...this.drafts.keys()];
    this.front = wanted.map(String).find((key) => this.drafts.has(key)) ?? newKey();
    onStoredElsewhere((key) => {
      if (!this.read(key)) return;
      if (key === this.front) this.onSwitch();
    });
  }

  get key(): string {
    return this.front;
  }

  get draft(): Draft {
    return this.drafts.get(this.front) ?? BLANK;
  }

  list(): [key: string, name: string][] {
    const all = new Map(this.drafts).set(this.front, this.draft);
    return [...all].map(([key, { name }]) => [key, name]);
  }

  change(changes: Partial<Draft>): void {
    this.drafts.set(this.front, { ...this.draft, ...changes });
    store(this.front, this.draft);
    this.remember();
  }

  /** Shows a draft with this text, and adds one unless there is one. */
  open(given: Partial<Draft>): void {
    const draft = draftFrom(given);
    const text = JSON.stringify(sourceOf(draft));
    const isSame = (key: string): boolean => {
      const other = this.drafts.get(key);
      return other !== undefined && JSON.stringify(sourceOf(other)) === text;
    };
    const same = [this.front, ...this.drafts.keys()].find(isSame);
    if (same) this.front = same;
    else {
      if (!isBlank(this.draft)) this.front = newKey();
      this.change({ ...draft, name: this.freeName(draft.name) });
    }
    this.show(this.front);
  }

  show(key: string): void {
    this.front = key;
    this.remember();
    this.onSwitch();
  }

  remove(): void {
    this.drafts.delete(this.front);
    store(this.front, null);
    this.show([...this.drafts.keys()].at(-1) ?? newKey());
  }

  /** A draft that another tab has deleted lives on in this one. */
  private read(key: string): boolean {
    const stored = key.startsWith(DRAFT) ? recall(key) : null;
    if (stored !== null) this.drafts.set(key, draftFrom(stored));
    return stored !== null;
  }

  private remember(): void {
    store("front", this.front);
    store("front", this.front, "tab");
  }

  private freeName(name: string): string {
    const others = this.list().filter(([key]) => key !== this.front);
    const taken = new Set(others.map(([, other]) => other));
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
    return free;
  }
}
