'use strict';
// Enough of Buffer for what files and sockets deliver.

const errors = require('./errors.js');

/** @type {Record<string, {encode(text: string): ArrayBuffer, decode(bytes: any): string}>} */
const CODECS = {
  utf8: { encode: binding.encode, decode: binding.decode },
  latin1: {
    encode: (text) => Uint8Array.from(text, (character) => character.charCodeAt(0)).buffer,
    decode: (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''),
  },
  hex: { encode: (text) => /** @type {any} */ (Uint8Array).fromHex(text).buffer, decode: (bytes) => bytes.toHex() },
  base64: { encode: (text) => /** @type {any} */ (Uint8Array).fromBase64(text).buffer, decode: (bytes) => bytes.toBase64() },
};

function codecOf(encoding = 'utf8') {
  const name = encoding.toLowerCase().replace('utf-8', 'utf8').replace(/^(ascii|binary)$/, 'latin1');
  if (Object.hasOwn(CODECS, name)) return CODECS[name];
  const message = `Unknown encoding: ${encoding}. These are supported: ${Object.keys(CODECS).join(', ')}`;
  throw errors.codedError(TypeError, 'ERR_UNKNOWN_ENCODING', message);
}

class Buffer extends Uint8Array {
  /** @param {any} source @param {any} [encoding] */
  static from(source, encoding) {
    return new Buffer(typeof source === 'string' ? codecOf(encoding).encode(source) : source);
  }

  /** @param {number} size */
  static alloc(size) { return new Buffer(size); }
  /** @param {unknown} value */
  static isBuffer(value) { return value instanceof Buffer; }
  /** @param {unknown} source @param {string} [encoding] */
  static byteLength(source, encoding) { return Buffer.from(source, encoding).length; }

  /** @param {Uint8Array[]} parts */
  static concat(parts) {
    const whole = new Buffer(parts.reduce((sum, part) => sum + part.length, 0));
    parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
    return whole;
  }

  /** @param {string} [encoding] @param {number} [start] @param {number} [end] @returns {string} */
  toString(encoding, start, end) { return codecOf(encoding).decode(this.subarray(start, end)); }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const more = this.length > 50 ? ` ... ${this.length - 50} more byte${this.length > 51 ? 's' : ''}` : '';
    return `<Buffer ${this.toString('hex', 0, 50).replace(/..(?!$)/g, '$& ')}${more}>`;
  }
}

module.exports = { Buffer, codecOf };
