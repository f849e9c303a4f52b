// What the pages share.

/**
 * Strings become text nodes: nothing that a user named is ever parsed as HTML.
 * @param {string} tag @param {string} className @param {...(Node | string)} children @returns {HTMLElement}
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {string[]} headings @param {(Node | string)[][]} rows @param {string} empty @returns {HTMLElement} */
export function table(headings, rows, empty) {
  if (rows.length === 0) return element("p", "quiet", empty);
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  return element(
    "table",
    "",
    element("thead", "", row("th", headings)),
    element("tbody", "", ...rows.map((cells) => row("td", cells))),
  );
}

/** @param {string} path @param {string} method @param {string | null} key @returns {Promise<any>} */
export async function request(path, method = "GET", key = sessionStorage.getItem("key")) {
  const response = await fetch(`/page/${path}`, { method, headers: { authorization: `Bearer ${key}` } }).catch(() => {
    throw new Error("The hub is not answering. What is shown may be out of date.");
  });
  const body = await response.json();
  if (!response.ok) throw new Error(`${body.error.message} ${body.error.hint}`);
  return body;
}
