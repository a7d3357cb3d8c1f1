// Every node of the page is made here, and no string is ever parsed as HTML.

/** Control characters, and those that reorder or hide text. */
const INVISIBLE = /[\p{Cc}\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/gu;

/**
 * Makes an element. A string becomes text, in which what is invisible is shown escaped.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string | false)} children of which false and "" are left out
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) {
    if (child) element.append(typeof child === "string" ? child.replace(INVISIBLE, escaped) : child);
  }
  return element;
}

/**
 * @param {Record<string, string>} attributes
 * @param {(event: MouseEvent) => void} onClick
 * @param {...(Node | string | false)} children
 */
export function button(attributes, onClick, ...children) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A part of the report, under its own heading.
 * @param {string} id
 * @param {string} title
 * @param {...(Node | string | false)} children
 */
export function section(id, title, ...children) {
  return el(
    "section",
    { id, "aria-labelledby": `${id}-title` },
    el("h2", { id: `${id}-title`, class: "label" }, title),
    ...children,
  );
}

/** @param {string} character */
function escaped(character) {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/**
 * Finds an element that index.html is known to have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`#${id} is no ${type.name}`);
  return element;
}

/**
 * @param {HTMLInputElement} input
 * @param {(files: File[]) => void} listener
 */
export function onPick(input, listener) {
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Otherwise picking the same files again, after fixing them, would fire no event.
    input.value = "";
    if (files.length > 0) listener(files);
  });
}
