// The browser's storage, which may be full or switched off.
import { announce } from "../dom";

const PREFIX = "presetc:";
const RETRY_MS = 2000;

/** Entries under this give up their room, oldest first, to the user's present work. */
export const SPARE = "earlier:";

/** `tab` outlives a reload, and `browser` outlives the tab. */
type Scope = "tab" | "browser";

/** Work that the browser would not take, as JSON. It is offered again until it does. */
const unsaved = new Map<string, string>();
let retry = 0;

function area(scope: Scope): Storage {
  return scope === "tab" ? sessionStorage : localStorage;
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function put(key: string, json: string, scope: Scope = "browser"): boolean {
  return attempt(() => area(scope).setItem(PREFIX + key, json) ?? true) ?? false;
}

/** A key that sorts by age, and that no other tab makes. */
export function freshKey(kind: string): string {
  return `${kind}${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

export function recall(key: string, scope: Scope = "browser"): unknown {
  const json = unsaved.get(key) ?? attempt(() => area(scope).getItem(PREFIX + key));
  return attempt(() => JSON.parse(json ?? "null")) ?? null;
}

/** For what need not be saved at all costs. */
export function note(key: string, value: unknown, scope: Scope = "browser"): boolean {
  return put(key, JSON.stringify(value), scope);
}

/** For the user's work. */
export function store(key: string, value: unknown): void {
  unsaved.set(key, JSON.stringify(value));
  flush();
}

export function forget(key: string): void {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
  flush();
}

function flush(): void {
  for (const [key, json] of unsaved) if (putMakingRoom(key, json)) unsaved.delete(key);
  if (unsaved.size > 0 && !retry) {
    announce("This browser will not save your work. Download your text before you leave.");
    retry = window.setInterval(flush, RETRY_MS);
  } else if (unsaved.size === 0 && retry) {
    announce("There is room again, and your work is saved.");
    clearInterval(retry);
    retry = 0;
  }
}

function putMakingRoom(key: string, json: string): boolean {
  if (put(key, json)) return true;
  const evicted: [string, unknown][] = [];
  for (const spare of storedKeys(SPARE)) {
    evicted.push([spare, recall(spare)]);
    attempt(() => localStorage.removeItem(PREFIX + spare));
    if (put(key, json)) return true;
  }
  for (const [spare, value] of evicted) note(spare, value);
  return false;
}

/** Oldest first. */
export function storedKeys(kind: string): string[] {
  const ours = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...(ours ?? []).map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(kind)).sort();
}

export function onStoredElsewhere(listener: (key: string) => void): void {
  addEventListener("storage", ({ key, storageArea }) => {
    if (storageArea === localStorage && key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

addEventListener("beforeunload", (event) => {
  flush();
  if (unsaved.size === 0) return;
  event.preventDefault();
  // Chrome before 119 asks only if this is set.
  event.returnValue = true;
});
