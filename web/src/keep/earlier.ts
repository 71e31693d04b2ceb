// The way back: a copy of each draft from before its text or its game was replaced.
import { button, byId, counted, element, onClick } from "../dom";
import { type Draft, draftFrom, isBlank } from "./draft";
import type { Shelf } from "./shelf";
import { forget, freshKey, note, recall, SPARE, storedKeys } from "./storage";

/** Of each kind, so that many games do not push out a text. */
const KEPT = 20;

const OCCASIONS = {
  text: "Before its text was replaced",
  game: "Before its game was replaced",
  deleted: "Deleted",
};

type Occasion = keyof typeof OCCASIONS;

interface Version {
  occasion: Occasion;
  time: number;
  draft: Draft;
}

export class Earlier {
  private readonly dialog = byId("earlier", HTMLDialogElement);
  /** This tab's, which last until it is closed even if the storage has no room. */
  private readonly own = new Map<string, Version>();

  constructor(private readonly shelf: Shelf) {
    onClick("show-earlier", () => this.show());
    onClick("forget-earlier", () => {
      if (!confirm("Delete all of these for good?")) return;
      for (const [key] of this.all()) this.drop(key);
      this.show();
    });
  }

  keep(occasion: Occasion, draft = this.shelf.draft): void {
    if (isBlank(draft)) return;
    const json = JSON.stringify(draft);
    const alike = this.all().filter(([, version]) => version.occasion === occasion);
    let kept = 1;
    for (const [key, version] of alike) {
      if (JSON.stringify(version.draft) === json || ++kept > KEPT) this.drop(key);
    }
    const [key, version] = [freshKey(SPARE), { occasion, time: Date.now(), draft }];
    this.own.set(key, version);
    note(key, version);
  }

  private drop(key: string): void {
    this.own.delete(key);
    forget(key);
  }

  /** Newest first. */
  private all(): [string, Version][] {
    const stored = storedKeys(SPARE).map((key): [string, Version] => {
      const { occasion, time, draft } = Object(recall(key));
      return [key, { occasion, time: Number(time), draft: draftFrom(draft) }];
    });
    return [...new Map([...stored, ...this.own])].sort(([, a], [, b]) => b.time - a.time);
  }

  private show(): void {
    const cards = this.all().map(([, { occasion, time, draft }]) => {
      const restore = (): void => {
        this.dialog.close();
        this.shelf.restore(draft);
      };
      const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const lines = counted(draft.definition.trim().split("\n").length, "line");
      const moves = counted(Math.ceil((draft.log.length + draft.undone.length) / 2), "move");
      return button(
        "card",
        restore,
        element("b", "", draft.name),
        element("span", "", OCCASIONS[occasion]),
        element("span", "hint", `${when} · ${lines}, ${moves}`),
      );
    });
    byId("versions").replaceChildren(...cards);
    byId("no-versions").hidden = cards.length > 0;
    byId("forget-earlier").hidden = cards.length === 0;
    this.dialog.showModal();
  }
}
