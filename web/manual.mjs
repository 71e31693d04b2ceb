// The pages of docs/ as HTML templates, with the links between them kept.
import { readdirSync, readFileSync } from "node:fs";
import { Marked } from "marked";

const FOLDER = "../docs";

/** @type {(heading: string) => string} As GitHub names a heading in a link. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

/** @returns {string} */
export function manual() {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith(".md"));
  const pages = files.sort().map((file) => {
    const marked = new Marked({
      renderer: {
        heading({ tokens, depth, text }) {
          const [tag, inner] = [`h${depth + 1}`, this.parser.parseInline(tokens)];
          return `<${tag} data-anchor="${anchorOf(text)}">${inner}</${tag}>`;
        },
        link({ href, tokens }) {
          const inner = this.parser.parseInline(tokens);
          const [target, anchor = ""] = href.split("#");
          const page = target || file;
          if (files.includes(page)) {
            return `<a href="#" data-manual="${page.replace(".md", "")}#${anchor}">${inner}</a>`;
          }
          const isOutside = href.startsWith("https:");
          return isOutside
            ? `<a href="${href}" target="_blank" rel="noreferrer">${inner}</a>`
            : inner;
        },
        image: () => "",
      },
    });
    const html = marked.parse(readFileSync(`${FOLDER}/${file}`, "utf8"), { async: false });
    return `<template id="manual-of-${file.replace(".md", "")}">${html}</template>`;
  });
  return pages.join("\n");
}
