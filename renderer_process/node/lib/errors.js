'use strict';
// Errors with the `code` that Node gives them.

/** @param {ErrorConstructor} Type @param {string} code @param {string} message */
function codedError(Type, code, message) {
  return Object.assign(new Type(message), { code });
}

/** @param {unknown} value @param {string} name @returns {asserts value is AnyFunction} */
function checkFunction(value, name = 'callback') {
  if (typeof value === 'function') return;
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `The "${name}" argument must be of type function`);
}

/** @param {number} status @param {string} syscall @param {(code: string, description: string) => string} word */
function systemError(status, syscall, word) {
  const [code, description] = binding.describeError(status).split(': ');
  const reason = binding.isSandboxed ? ' (this run is sandboxed, with no files or sockets)' : '';
  return Object.assign(new Error(word(code, description) + reason), { errno: status, code, syscall });
}

module.exports = { codedError, checkFunction, systemError };
