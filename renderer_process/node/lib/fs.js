'use strict';
// fs.readFile(), in its three forms. The work happens on libuv's thread pool, and its end shows in the poll phase.

const { Buffer, codecOf } = require('./buffer.js');
const errors = require('./errors.js');
const { recorded, post, note } = require('./recorded.js');
const { runAndDrain } = require('./ticks.js');

/** @typedef {string | {encoding?: string | null} | null | undefined} Options */

/** @param {unknown} path @param {Options} options @param {boolean} isSync @param {(outcome: [Error] | [null, any]) => void} onDone */
function read(path, options, isSync, onDone) {
  if (typeof path !== 'string' || path.includes('\0')) {
    throw errors.codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "path" argument must be a string without null bytes');
  }
  const encoding = typeof options === 'string' ? options : options?.encoding;
  const codec = encoding ? codecOf(encoding) : undefined;
  binding.readFile(path, isSync, (status, syscall, bytes) => {
    if (status === 0) return onDone([null, codec ? codec.decode(new Buffer(bytes)) : new Buffer(bytes)]);
    const suffix = syscall === 'open' ? ` '${path}'` : '';
    const error = errors.systemError(status, syscall, (code, description) => `${code}: ${description}, ${syscall}${suffix}`);
    onDone([Object.assign(error, { path })]);
  });
}

/** @param {unknown} path @param {any[]} rest */
function readFile(path, ...rest) {
  const callback = rest.pop();
  errors.checkFunction(callback, 'cb');
  read(path, rest[0], false, (outcome) => {
    note('work ends', work);
    runAndDrain('poll', callback, outcome);
  });
  const work = post('');
}

/** @param {unknown} path @param {Options} [options] */
function readFileSync(path, options) {
  /** @type {any[]} */
  let result = [];
  read(path, options, true, (outcome) => { result = outcome; });
  if (result[0]) throw result[0];
  return result[1];
}

/** @param {unknown} path @param {Options} [options] */
function readFileAsPromise(path, options) {
  return new Promise((resolve, reject) => {
    readFile(path, options, (/** @type {unknown} */ error, /** @type {unknown} */ data) => (error ? reject(error) : resolve(data)));
  });
}

module.exports = {
  readFileSync,
  fs: {
    readFile: recorded('fs.readFile', readFile, true),
    readFileSync: recorded('fs.readFileSync', readFileSync, true),
    promises: { readFile: recorded('fs.promises.readFile', readFileAsPromise, true) },
  },
};
