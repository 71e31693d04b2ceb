// The browser's storage, which may be full or switched off.
import { announce } from "../dom";

const PREFIX = "presetc:";

/** `tab` outlives a reload, and `browser` outlives the tab. */
type Scope = "tab" | "browser";

const unsaved = new Set<string>();

function area(scope: Scope): Storage {
  return scope === "tab" ? sessionStorage : localStorage;
}

export function recall(key: string, scope: Scope = "browser"): unknown {
  try {
    return JSON.parse(area(scope).getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** `null` removes the entry. */
export function store(key: string, value: unknown, scope: Scope = "browser"): void {
  try {
    if (value === null) area(scope).removeItem(PREFIX + key);
    else area(scope).setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    if (!unsaved.has(key)) {
      announce("This browser will not save your work. Download your text before you leave.");
    }
    unsaved.add(key);
  }
}

export function storedKeys(): string[] {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export function onStoredElsewhere(listener: (key: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});
