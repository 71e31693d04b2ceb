// The user's drafts. Whatever is opened becomes a new one, and a tab that changes a draft which is
// not its own gets a copy, so nothing is ever overwritten.
import { announce } from "../dom";
import { Claim } from "./claim";
import { BLANK, type Draft, draftFrom, sourceOf } from "./draft";
import { forget, freshKey, note, onStoredElsewhere, recall, store, storedKeys } from "./storage";

const DRAFT = "draft:";

export class Shelf {
  /** Another draft is in front. */
  onSwitch: () => void = () => {};
  /** The names in the list have changed. */
  onList: () => void = () => {};
  key = "";
  /** This tab's own copy, which no other tab can change. */
  draft = BLANK;
  private claim: Claim | undefined;
  /** A `borrowed` draft is shown in place of something that was opened, or has changed elsewhere. */
  private standing: "read" | "written" | "borrowed" = "read";

  constructor() {
    const keys = storedKeys(DRAFT);
    const wanted = [recall("front", "tab"), recall("front"), keys.at(-1)].map(String);
    this.take(wanted.find((key) => keys.includes(key)) ?? freshKey(DRAFT));
    onStoredElsewhere((key) => {
      if (key === this.key) this.meetChange();
      if (key.startsWith(DRAFT)) this.onList();
    });
  }

  get isOpenElsewhere(): boolean {
    return !this.claim?.isHeld;
  }

  list(): [key: string, name: string][] {
    const all = new Map(this.stored()).set(this.key, this.draft);
    return [...all].map(([key, { name }]) => [key, name]);
  }

  change(changes: Partial<Draft>): void {
    const { name } = this.draft;
    const draft = { ...this.draft, ...changes };
    if (this.isOpenElsewhere || this.standing === "borrowed") {
      const why = this.isOpenElsewhere ? "is open in another tab" : "stays as it was";
      this.add(draft);
      announce(`“${name}” ${why}. Your change is in a copy, “${this.draft.name}”.`);
      return;
    }
    const isListed = this.standing === "written" && draft.name === name;
    this.save(draft);
    if (!isListed) this.onList();
  }

  /** Shows a new draft or, if the same was opened before and is unchanged, that one. */
  open(given: Partial<Draft>): void {
    const draft = draftFrom(given);
    const text = JSON.stringify(sourceOf(draft));
    const stem = (name: string): string => name.replace(/ \d+$/, "");
    const isSame = ([, other]: [string, Draft]): boolean =>
      stem(other.name) === stem(draft.name) && JSON.stringify(sourceOf(other)) === text;
    const [same] = this.stored().find(isSame) ?? [];
    if (same) {
      this.take(same);
      this.standing = "borrowed";
    } else this.add(draft);
    this.onSwitch();
  }

  /** Always as a new draft, with its game. */
  restore(draft: Draft): void {
    this.add(draft);
    this.onSwitch();
  }

  show(key: string): void {
    this.take(key);
    this.onSwitch();
  }

  /** It is stored only once it is changed. */
  showBlank(): void {
    this.show(freshKey(DRAFT));
  }

  remove(): void {
    forget(this.key);
    this.show(storedKeys(DRAFT).at(-1) ?? freshKey(DRAFT));
  }

  /** The name, with a number if another draft has it. */
  freeName(name: string): string {
    const others = this.stored().filter(([key]) => key !== this.key);
    const taken = new Set(others.map(([, other]) => other.name));
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
    return free;
  }

  private meetChange(): void {
    const { key } = this;
    if (this.standing === "written") {
      this.add(this.draft);
      announce(`Another tab changed this variant. Yours is kept as “${this.draft.name}”.`);
      return;
    }
    this.standing = "borrowed";
    if (recall(key) === null) return;
    announce("This variant has changed in another tab.", ["Show that", () => this.show(key)]);
  }

  private stored(): [string, Draft][] {
    return storedKeys(DRAFT).map((key) => [key, draftFrom(recall(key))]);
  }

  private take(key: string): void {
    const stored = recall(key);
    if (key !== this.key) {
      this.claim?.end();
      this.claim = new Claim(key, stored === null);
    }
    [this.key, this.standing] = [key, "read"];
    this.draft =
      stored === null ? { ...BLANK, name: this.freeName(BLANK.name) } : draftFrom(stored);
    note("front", key, "tab");
    if (stored !== null) note("front", key);
  }

  private add(draft: Draft): void {
    this.take(freshKey(DRAFT));
    this.save({ ...draft, name: this.freeName(draft.name) });
    this.onList();
  }

  private save(draft: Draft): void {
    [this.draft, this.standing] = [draft, "written"];
    store(this.key, draft);
    note("front", this.key);
  }
}
