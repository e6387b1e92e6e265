// For every internal page. Titles, addresses and file names come from the web, so they are only ever put in as text.
'use strict';

/** @param {object} message */
function send(message) {
  sendToBrowser(JSON.stringify(message));
}

/**
 * A page in a tab gets null when it comes to the front, since what it shows may be out of date.
 * @template Message
 * @param {(message: Message) => void} receiveFromBrowser
 */
function listen(receiveFromBrowser) {
  Object.assign(globalThis, { receiveFromBrowser });
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function fieldById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Leaves text that is the same alone, so that nothing is painted.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Likewise.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * Gives `parent` a child for each item. An item keeps its element, so a click or the focus outlasts an update.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => string | number} keyOf
 * @param {(item: Item) => HTMLElement} create
 * @param {(element: HTMLElement, item: Item) => void} update
 */
function showList(parent, items, keyOf, create, update) {
  const wanted = new Set(items.map((item) => String(keyOf(item))));
  /** @type {Map<string, HTMLElement>} */
  const kept = new Map();
  for (const child of /** @type {HTMLElement[]} */ ([...parent.children])) {
    const key = child.dataset.key ?? '';
    wanted.has(key) ? kept.set(key, child) : child.remove();
  }
  let next = parent.firstElementChild;
  for (const item of items) {
    const key = String(keyOf(item));
    const element = kept.get(key) ?? create(item);
    if (!kept.has(key)) element.dataset.key = key;
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
    update(element, item);
  }
}

/** @param {number} bytes */
function formatSize(bytes) {
  const unit = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return unit ? `${(bytes / 1024 ** unit).toFixed(1)} ${['KiB', 'MiB', 'GiB'][unit - 1]}` : `${bytes} bytes`;
}

/** @param {Download} download */
function formatProgress({ state, received, expected, error }) {
  if (state === 'canceled') return error ? `Failed: ${error}` : 'Canceled';
  if (state === 'done') return `Done, ${formatSize(received)}`;
  return formatSize(received) + (expected ? ` of ${formatSize(expected)}` : '');
}
