'use strict';
// process.nextTick(), and what Node does whenever one of the program's callbacks has returned.

const errors = require('./errors.js');
const { post } = require('./recorded.js');

/** @type {{callback: AnyFunction, args: unknown[], flow: number}[]} */
let ticks = [];
/** @type {Map<object, unknown>} */
const unhandledRejections = new Map();
/** @type {WeakSet<object>} */
const reportedRejections = new WeakSet();
/** @type {object[]} */
const handledLate = [];

/** @param {unknown} callback @param {unknown[]} args */
function nextTick(callback, ...args) {
  errors.checkFunction(callback);
  ticks.push({ callback, args, flow: post('next tick') });
}

/** @param {object} promise @param {unknown[]} reason Empty if the promise has just got a handler. */
function trackRejection(promise, ...reason) {
  if (reason.length) unhandledRejections.set(promise, reason[0]);
  else if (!unhandledRejections.delete(promise) && reportedRejections.delete(promise)) handledLate.push(promise);
}

/** Returns whether there were any. */
function reportRejections() {
  if (unhandledRejections.size + handledLate.length === 0) return false;
  const { process, reportRejection } = require('./process.js');
  for (const promise of handledLate.splice(0)) runListeners(() => process.emit('rejectionHandled', promise));
  for (const [promise, reason] of [...unhandledRejections]) {
    if (!unhandledRejections.delete(promise)) continue;
    reportedRejections.add(promise);
    runListeners(() => reportRejection(promise, reason));
  }
  return true;
}

/** @param {() => void} emit */
function runListeners(emit) {
  binding.run('next tick', 0, emit, undefined, []);
}

/** The tick queue and the microtask queue take turns, and each is emptied in its turn. */
function drain() {
  do {
    while (ticks.length) {
      const batch = ticks;
      ticks = [];
      for (const { callback, args, flow } of batch) binding.run('next tick', flow, callback, undefined, args);
    }
    binding.runMicrotasks();
  } while (ticks.length || reportRejections());
}

/** Runs a callback from libuv, and then the ticks and microtasks. @param {Queue} phase @param {AnyFunction} callback */
function runAndDrain(phase, callback, /** @type {unknown[]} */ args = [], flow = 0) {
  binding.run(phase, flow, callback, undefined, args);
  drain();
}

module.exports = { nextTick, trackRejection, drain, runAndDrain };
