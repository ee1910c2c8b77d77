// Text from a plan enters the page only through these functions, and only as text nodes.
import { go, linkTo, type View } from "./view";

export type Child = Node | string | false | undefined;

const present = (children: Child[]) => children.filter((child): child is Node | string => Boolean(child));

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...present(children));
  return element;
}

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`the page has no ${type.name} #${id}`);
  return element;
}

/** Replaces an element's content. If that takes away the keyboard's focus, the element gets it. */
export function fill(element: HTMLElement, ...children: Child[]): void {
  const hadFocus = element.contains(document.activeElement);
  element.replaceChildren(...present(children));
  if (hadFocus) element.focus({ preventScroll: true });
}

export function button(label: string, press: () => void): HTMLButtonElement {
  const element = el("button", "", label);
  element.type = "button";
  element.addEventListener("click", press);
  return element;
}

/** A link that changes the view as it is when the link is followed, not as it was when the link was made. */
export function link(change: View, ...children: Child[]): HTMLAnchorElement {
  const element = el("a", "", ...children);
  element.href = linkTo(change);
  element.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(change);
  });
  return element;
}

export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const element = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      element.textContent = "Copied";
    } catch {
      // A page served over plain HTTP, or in a sandboxed frame, has no clipboard.
      element.textContent = "Not allowed here: copy it by hand";
    }
  });
  element.addEventListener("blur", () => element.replaceChildren(label));
  return element;
}

/** Code whose lines may break after its dots. */
export function code(text: string): HTMLElement {
  return el("code", "", ...text.split(/(?<=\.)/).flatMap((part) => [part, el("wbr", "")]));
}

const step = String.raw`[\w-]+(?:\[(?:\d+|"(?:\\.|[^"\\])*")\])?`;
const literal = new RegExp(String.raw`(\x60[\w =.-]+\x60|(?<![\w-])(?=[a-z]\w)${step}(?:\.${step})+)`);

/** A sentence, with its `commands` and addresses set as code. */
export function prose(text: string): Child[] {
  return text.split(literal).map((part, i) => (i % 2 ? code(part.replace(/^`|`$/g, "")) : part));
}

const pageSize = 20;

/** A list that makes its items a page at a time. */
export function pagedList<T>(items: readonly T[], render: (item: T) => Child[], firstPage = pageSize): HTMLElement {
  const list = el("ul", "");
  const more = button("", () => addPage()?.querySelector<HTMLElement>("a, summary")?.focus());
  function addPage(): HTMLElement | undefined {
    const shown = list.children.length;
    const page = items.slice(shown, shown ? shown + pageSize : firstPage).map((item) => el("li", "", ...render(item)));
    list.append(...page);
    const left = items.length - list.children.length;
    more.textContent = `Show more (${number(left)} left)`;
    more.hidden = left === 0;
    return page[0];
  }
  addPage();
  return el("div", "paged", list, more);
}

export const number = (n: number): string => n.toLocaleString("en");
export const count = (n: number, noun: string): string => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
