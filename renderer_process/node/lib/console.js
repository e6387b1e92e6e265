'use strict';

const { process } = require('./process.js');
const { recorded } = require('./recorded.js');

let indent = '';
/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} */
const startTimes = new Map();

/** @param {{write(text: string): boolean}} stream @param {unknown[]} values */
function print(stream, values) {
  const isPlain = values.length === 1 && typeof values[0] === 'string';
  const text = isPlain ? String(values[0]) : require('./inspect.js').format(...values);
  stream.write(`${indent ? text.replace(/^/gm, indent) : text}\n`);
}

/** @param {unknown[]} values */
const log = (...values) => print(process.stdout, values);
/** @param {unknown[]} values */
const error = (...values) => print(process.stderr, values);

/** @param {unknown[]} values */
function timeLog(label = 'default', ...values) {
  const start = startTimes.get(label);
  if (start === undefined) error(`Warning: No such label '${label}'`);
  else log('%s: %sms', label, ((process.uptime() - start) * 1000).toFixed(3), ...values);
}

/** @type {Record<string, AnyFunction>} */
const methods = {
  log, info: log, debug: log, error, warn: error, timeLog,
  dir: (value, options) => log(require('./inspect.js').inspect(value, options)),
  trace: (...values) => error(`Trace: ${require('./inspect.js').format(...values)}${new Error().stack?.slice(5)}`),
  assert(condition, ...values) {
    if (!condition) error(values.length ? `Assertion failed: ${values[0]}` : 'Assertion failed', ...values.slice(1));
  },
  count(label = 'default') {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    log(`${label}: ${counts.get(label)}`);
  },
  countReset: (label = 'default') => void counts.delete(label),
  group(...values) {
    if (values.length) log(...values);
    indent += '  ';
  },
  groupEnd: () => void (indent = indent.slice(2)),
  time: (label = 'default') => void startTimes.set(label, process.uptime()),
  timeEnd(label = 'default') {
    timeLog(label);
    startTimes.delete(label);
  },
};

module.exports = Object.fromEntries(
  Object.entries(methods).map(([name, method]) => [name, recorded(`console.${name}`, method)]));
