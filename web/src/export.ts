// Ways for text to leave the page.
import { announce, element } from "./dom";
import { messageOf } from "./work/compiler";

const CONFIRMATION_MS = 2500;

/** Where the clipboard API is missing or refused, the older command copies a selection. */
async function write(text: string | Promise<string>, near: HTMLElement): Promise<boolean> {
  try {
    // WebKit allows a write only during the click, so text that comes later is promised.
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else {
      const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
      blob.catch(() => {});
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    }
    return true;
  } catch {
    const holder = element("textarea", "");
    holder.value = await text;
    near.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    // If that fails too, the text stays, selected, for the user to copy.
    if (copied) {
      holder.remove();
      near.focus();
    } else holder.addEventListener("blur", () => holder.remove());
    return copied;
  }
}

/** A field's button stays ticked, so that the user keeps their place in the form. */
export function copyOnClick(
  control: HTMLElement,
  text: () => string | Promise<string>,
  tick: "stays" | "fades",
): void {
  const label = control.textContent;
  control.addEventListener("click", async () => {
    const copied = await write(text(), control).catch((error) =>
      announce(`Nothing was copied: ${messageOf(error)}.`),
    );
    if (copied === undefined) return;
    control.textContent = copied ? "✓ Copied" : "Selected";
    control.classList.toggle("done", copied);
    if (tick === "stays") return;
    setTimeout(() => {
      control.textContent = label;
      control.classList.remove("done");
    }, CONFIRMATION_MS);
  });
}

export function download(name: string, text: string): void {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Some browsers read the address only after the user has confirmed.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A named text with a button that copies it. */
export function field({ name, value }: { name: string; value: string }): HTMLElement {
  const copy = element("button", "primary", "Copy");
  copy.ariaLabel = `Copy ${name}`;
  copyOnClick(copy, () => value, "stays");
  return element("div", "field", element("b", "", name), copy, element("pre", "", value));
}
