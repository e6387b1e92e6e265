'use strict';
// The `process` object, and the ways in which a program ends.

const errors = require('./errors.js');
const EventEmitter = require('./events.js');
const { recorded } = require('./recorded.js');
const { nextTick } = require('./ticks.js');

const startTime = binding.nanoseconds();
let isExiting = false;

/** Writes at once, so that nothing printed is ever out of order. @param {number} descriptor */
function outputStream(descriptor) {
  /** @param {string | Uint8Array} data @param {unknown[]} rest */
  function write(data, ...rest) {
    if (binding.isRecordingSteps) {
      binding.recordConsole((typeof data === 'string' ? data : binding.decode(data)).replace(/\n$/, ''));
    }
    // As in `bulkhead --event-loop=node endless.js | head`.
    if (!binding.write(descriptor, data) && descriptor === 1) binding.exit(1);
    if (typeof rest.at(-1) === 'function') nextTick(rest.at(-1));
    return true;
  }
  return { fd: descriptor, write };
}

/** @param {[number, number]} since */
function hrtime(since = [0, 0]) {
  const time = binding.nanoseconds() - BigInt(since[0]) * 1_000_000_000n - BigInt(since[1]);
  return [Number(time / 1_000_000_000n), Number(time % 1_000_000_000n)];
}

class Process extends EventEmitter {
  argv = [binding.execPath, ...binding.argv];
  execPath = binding.execPath;
  env = Object.fromEntries(binding.environment.map((entry) => entry.split(/=(.*)/s, 2)));
  pid = binding.pid;
  platform = 'linux';
  stdout = outputStream(1);
  stderr = outputStream(2);
  /** @type {number | string | undefined} */
  exitCode = undefined;
  nextTick = recorded('process.nextTick', nextTick);
  hrtime = Object.assign(hrtime, { bigint: binding.nanoseconds });
  uptime = () => Number(binding.nanoseconds() - startTime) / 1e9;
  cwd = () => binding.realPath('.');
  exit = recorded('process.exit', exit);
}

const process = new Process();

/** @param {number | string} [code] @returns {never} */
function exit(code) {
  process.exitCode = code ?? process.exitCode;
  if (!isExiting) {
    isExiting = true;
    process.emit('exit', Number(process.exitCode ?? 0));
  }
  return binding.exit(Number(process.exitCode ?? 0));
}

/** @param {unknown} error @param {boolean} isRejection @param {number} status */
function die(error, isRejection, status) {
  const { inspect } = require('./inspect.js');
  const title = isRejection ? 'Uncaught (in promise)' : 'Uncaught';
  const summary = error instanceof Error ? `${error.name}: ${error.message}` : inspect(error);
  const place = binding.locateUncaught(`${title} ${summary}`, error, isRejection);
  binding.write(2, `${place && `${place}: `}${title} ${inspect(error)}\n`);
  exit(status);
}

/** @param {unknown} error */
function reportUncaught(error, isRejection = false) {
  try {
    if (process.emit('uncaughtException', error, isRejection ? 'unhandledRejection' : 'uncaughtException')) return;
  } catch (errorInListener) {
    die(errorInListener, false, 7);
  }
  die(error, isRejection, 1);
}

/** @param {object} promise @param {unknown} reason */
function reportRejection(promise, reason) {
  if (process.emit('unhandledRejection', reason, promise)) return;
  const { inspect } = require('./inspect.js');
  if (binding.isNode10) return void process.stderr.write(`UnhandledPromiseRejectionWarning: ${inspect(reason)}\n`);
  const message = `A promise was rejected with ${inspect(reason)}, and nothing handled that.`;
  reportUncaught(reason instanceof Error ? reason : errors.codedError(Error, 'ERR_UNHANDLED_REJECTION', message), true);
}

module.exports = { process, exit, reportUncaught, reportRejection };
