// Strings become text nodes here, never markup.

type Child = Node | string | null | false;

export function byId(id: string): HTMLElement;
export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function byId(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child !== null && child !== false));
  return made;
}

export function button(className: string, action: () => void, ...children: Child[]): HTMLElement {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

/** A message, with what it has in backquotes set as code. */
export function phrase(text: string): Child[] {
  return text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** What a message offers to do about it. */
export type Offer = [label: string, action: () => void];

/** Says something about the page as a whole, until it is dismissed. */
export function announce(message: string, ...offers: Offer[]): void {
  const buttons = [...offers, ["OK", () => {}] satisfies Offer].map(([label, action]) => {
    const answer = (): void => {
      byId("announcement").hidden = true;
      action();
    };
    return button("small", answer, label);
  });
  byId("announcement").replaceChildren(element("span", "", message), ...buttons);
  byId("announcement").hidden = false;
}
