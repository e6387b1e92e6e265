'use strict';
// Values as Node's console shows them, which is not as a browser's does.

const LINE_WIDTH = 80;
const MAX_ITEMS = 100;

/** @param {string} text */
function quote(text) {
  const mark = ["'", '"', '`'].find((candidate) => !text.includes(candidate)) ?? "'";
  const escaped = JSON.stringify(text).slice(1, -1).replace(/\\(u00..|.)/g, (all, what) => (
    what === '"' ? what : what.length > 1 ? `\\x${what.slice(3).toUpperCase()}` : all));
  return mark + escaped.replaceAll(mark, `\\${mark}`) + mark;
}

/** @param {unknown} value */
function showPrimitive(value) {
  if (typeof value === 'string') return quote(value);
  return Object.is(value, -0) ? '-0' : String(value) + (typeof value === 'bigint' ? 'n' : '');
}

/** Lays many short items out in columns. @param {string[]} items @param {boolean} alignsRight @param {number} indent */
function inColumns(items, alignsRight, indent) {
  const total = items.reduce((sum, item) => sum + item.length + 2, 0);
  const widest = Math.max(...items.map((item) => item.length)) + 2;
  if (widest * 3 + indent >= LINE_WIDTH || (total / widest <= 5 && widest > 8)) return items;
  const biasedWidth = Math.max(widest - 3 - Math.sqrt(widest - total / items.length), 1);
  const squarish = Math.round(Math.sqrt(2.5 * biasedWidth * items.length) / biasedWidth);
  const columns = Math.min(squarish, Math.floor((LINE_WIDTH - indent) / widest), 12);
  if (columns <= 1) return items;
  const widths = Array.from({ length: columns }, (_, column) => (
    Math.max(...items.filter((_, index) => index % columns === column).map((item) => item.length))));
  return Array.from({ length: Math.ceil(items.length / columns) }, (_, row) => (
    items.slice(row * columns, (row + 1) * columns)
      .map((item, column) => (alignsRight ? `${item.padStart(widths[column])}, ` : `${item}, `.padEnd(widths[column] + 2)))
      .join('').replace(/, *$/, '')));
}

class Inspector {
  /** The objects around the one at hand. @type {object[]} */
  #open = [];
  /** @type {object[]} */
  #circular = [];
  #deepest = 0;
  #maxDepth;

  /** @param {number} maxDepth */
  constructor(maxDepth) { this.#maxDepth = maxDepth; }

  /** @param {any} value @returns {string} */
  show(value) {
    if (Object(value) !== value) return showPrimitive(value);
    if (this.#open.includes(value)) {
      if (!this.#circular.includes(value)) this.#circular.push(value);
      return `[Circular *${this.#circular.indexOf(value) + 1}]`;
    }
    const custom = value[Symbol.for('nodejs.util.inspect.custom')];
    if (typeof custom === 'function') {
      const result = custom.call(value, this.#maxDepth - this.#open.length, {}, inspect);
      if (result !== value) return typeof result === 'string' ? result : this.show(result);
    }
    this.#open.push(value);
    const text = this.#showObject(value, this.#open.length - 1);
    this.#open.pop();
    return this.#circular.includes(value) ? `<ref *${this.#circular.indexOf(value) + 1}> ${text}` : text;
  }

  /** @param {any} value @param {number} depth */
  #showObject(value, depth) {
    const prototype = Object.getPrototypeOf(value);
    const name = prototype ? prototype.constructor?.name || 'Object' : '[Object: null prototype]';
    const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
    const isCollection = value instanceof Map || value instanceof Set;
    const promise = binding.promiseState(value);
    const keys = Reflect.ownKeys(value).filter((key) => Object.prototype.propertyIsEnumerable.call(value, key) &&
      !((isList || value instanceof String) && typeof key === 'string' && /^\d+$/.test(key)));
    const base = this.#showBase(value, name, depth);
    if (base && keys.length === 0) return base;

    const size = isList ? Number(value.length) : isCollection ? value.size : 0;
    const label = base || (name === 'Object' || name === 'Array' ? '' : name + (isList || isCollection ? `(${size})` : ''));
    const [opening, closing] = [`${label && `${label} `}${isList ? '[' : '{'}`, isList ? ']' : '}'];
    if (!size && keys.length === 0 && !promise) return opening + closing;
    if (depth > this.#maxDepth) return prototype ? `[${name}]` : name;

    this.#deepest = depth;
    let items = isList ? this.#showElements(value) : [];
    const count = items.length;
    if (value instanceof Set) items = [...value].map((item) => this.show(item));
    if (value instanceof Map) items = [...value].map(([key, item]) => `${this.show(key)} => ${this.show(item)}`);
    if (promise) items.push(promise[0] === 0 ? '<pending>' : (promise[0] === 2 ? '<rejected> ' : '') + this.show(promise[1]));
    if (count > 6) items = inColumns(items, value.every((/** @type {unknown} */ item) => typeof item === 'number'), 2 * depth);
    const isInColumns = items.length < count;
    if (size > MAX_ITEMS && isList) items.push(`... ${size - MAX_ITEMS} more item${size > MAX_ITEMS + 1 ? 's' : ''}`);
    items.push(...keys.map((key) => this.#showProperty(value, key)));

    const line = `${opening} ${items.join(', ')} ${closing}`;
    const width = items.join('').length + 2 * items.length + 2 * depth + opening.length + 10;
    if (!isInColumns && this.#deepest - depth < 3 && width <= LINE_WIDTH && !line.includes('\n')) return line;
    const margin = `\n${'  '.repeat(depth)}`;
    return `${opening}${margin}  ${items.join(`,${margin}  `)}${margin}${closing}`;
  }

  /** What stands for the kinds of object that are more than their properties.
   * @param {any} value @param {string} name @param {number} depth */
  #showBase(value, name, depth) {
    if (typeof value === 'function') {
      const parent = Object.getPrototypeOf(value).name;
      if (!Function.prototype.toString.call(value).startsWith('class')) {
        return `[${name}${value.name ? `: ${value.name}` : ' (anonymous)'}]`;
      }
      return `[class ${value.name || '(anonymous)'}${parent ? ` extends ${parent}` : ''}]`;
    }
    if (value instanceof Error) {
      const lines = String(value.stack ?? value).split('\n').filter((line) => !/^ +at (.*\()?node:/.test(line));
      return lines.join(`\n${'  '.repeat(depth)}`);
    }
    if (value instanceof Date) return Number.isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString();
    if (value instanceof RegExp) return String(value);
    const isBoxed = value instanceof Number || value instanceof String || value instanceof Boolean;
    return isBoxed ? `[${name}: ${showPrimitive(value.valueOf())}]` : '';
  }

  /** @param {any} list */
  #showElements(list) {
    const items = [];
    for (let index = 0, end = Math.min(list.length, MAX_ITEMS); index < end;) {
      const start = index;
      while (index < end && !Object.hasOwn(list, index)) index++;
      items.push(index > start ? `<${index - start} empty item${index - start > 1 ? 's' : ''}>` : this.show(list[index++]));
    }
    return items;
  }

  /** @param {object} object @param {string | symbol} key */
  #showProperty(object, key) {
    const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};
    const name = typeof key === 'symbol' || /^[a-z_]\w*$/i.test(key) ? String(key) : quote(key);
    return `${name}: ${get || set ? `[${[get && 'Getter', set && 'Setter'].filter(Boolean).join('/')}]` : this.show(value)}`;
  }
}

/** @param {unknown} value @param {{depth?: number | null}} options */
function inspect(value, { depth = 2 } = {}) {
  return new Inspector(depth ?? Infinity).show(value);
}

/** @type {Record<string, (value: any) => string>} */
const SPECIFIERS = {
  s(value) {
    const isPlainObject = typeof value === 'object' && (value?.toString === undefined ||
      value.toString === Object.prototype.toString || value.toString === Array.prototype.toString);
    return isPlainObject || typeof value === 'bigint' ? inspect(value, { depth: 0 }) : String(value);
  },
  d: (value) => inspect(typeof value === 'bigint' ? value : Number(value)),
  i: (value) => inspect(typeof value === 'bigint' ? value : parseInt(value)),
  f: (value) => inspect(parseFloat(value)),
  j: (value) => JSON.stringify(value),
  o: (value) => inspect(value, { depth: 4 }),
  O: (value) => inspect(value),
  c: () => '',
};

/** @param {unknown[]} values */
function format(...values) {
  if (typeof values[0] === 'string' && values.length > 1) {
    values[0] = values[0].replace(/%([sdifjoOc%])/g, (all, letter) => {
      if (letter === '%') return '%';
      return values.length > 1 ? SPECIFIERS[letter](values.splice(1, 1)[0]) : all;
    });
  }
  return values.map((value) => (typeof value === 'string' ? value : inspect(value))).join(' ');
}

module.exports = { inspect, format };
