/**
 * Where the clipboard API is missing or refused, the older command copies a selection.
 * @param {HTMLElement} source
 * @returns {Promise<boolean>}
 */
async function copy(source) {
  const text = source.textContent;
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A selection by itself would lose the last newline.
    const supply = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    getSelection().selectAllChildren(source);
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }
}

for (const button of document.querySelectorAll("button[data-copies]")) {
  button.addEventListener("click", async () => {
    const id = button.dataset.copies;
    const name = document.getElementById(`${id}-name`).textContent;
    const copied = await copy(document.getElementById(id));
    button.textContent = copied ? "✓ Copied" : "Selected";
    button.classList.toggle("done", copied);
    document.getElementById("status").textContent = copied
      ? `Copied ${name}`
      : `${name} is selected; copy it with the keyboard or the menu`;
  });
}
