'use strict';
// The timers phase and the check phase.
//
// Timers of one duration fall due in the order in which they were set, so they share a list, and only the lists need
// sorting. That shows: when several are overdue, a whole list runs before the next.

const errors = require('./errors.js');
const { recorded, post, note } = require('./recorded.js');
const { drain } = require('./ticks.js');

const MAX_DELAY = 2 ** 31 - 1;

/** @typedef {{duration: number, expiry: number, timers: Set<Timeout>}} TimerList */
/** @type {Map<number, TimerList>} */
const listsByDuration = new Map();
/** The next to expire is last. @type {TimerList[]} */
const lists = [];
/** @type {Map<number, Timeout>} */
const timersById = new Map();
let lastId = 0;
let referencedTimers = 0;

/** @param {TimerList} list @param {number} expiry */
function sortIn(list, expiry) {
  list.expiry = expiry;
  let [low, high] = [0, lists.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lists[middle].expiry > expiry) low = middle + 1;
    else high = middle;
  }
  lists.splice(low, 0, list);
}

/** @param {number} change */
function countReferenced(change) {
  if ((referencedTimers > 0) !== ((referencedTimers += change) > 0)) binding.refTimers(referencedTimers > 0);
}

class Timeout {
  #callback;
  #args;
  #duration;
  #repeats;
  #start = 0;
  #flow = 0;
  #id = 0;
  #isReferenced = true;
  #isCleared = false;
  /** @type {TimerList | undefined} */
  #list;

  /** @param {unknown} callback @param {any} delay @param {unknown[]} args @param {boolean} repeats */
  constructor(callback, delay, args, repeats) {
    errors.checkFunction(callback);
    const milliseconds = delay * 1;
    this.#callback = callback;
    this.#args = args;
    this.#duration = milliseconds >= 1 && milliseconds <= MAX_DELAY ? Math.trunc(milliseconds) : 1;
    this.#repeats = repeats;
    this.#join(binding.now());
  }

  ref() { return this.#setReferenced(true); }
  unref() { return this.#setReferenced(false); }
  hasRef() { return this.#isReferenced; }

  refresh() {
    this.#leave('drop');
    if (!this.#isCleared) this.#join(binding.now());
    return this;
  }

  close() {
    this.#isCleared = true;
    timersById.delete(this.#id);
    this.#leave('drop');
    return this;
  }

  [Symbol.toPrimitive]() {
    if (!this.#id) timersById.set(this.#id = ++lastId, this);
    return this.#id;
  }

  /** @param {boolean} isReferenced */
  #setReferenced(isReferenced) {
    if (this.#list) countReferenced(Number(isReferenced) - Number(this.#isReferenced));
    this.#isReferenced = isReferenced;
    return this;
  }

  /** @param {number} start */
  #join(start) {
    const duration = this.#duration;
    this.#start = start;
    this.#flow = post('timers', duration);
    this.#list = listsByDuration.get(duration);
    if (!this.#list) {
      listsByDuration.set(duration, this.#list = { duration, expiry: 0, timers: new Set() });
      sortIn(this.#list, start + duration);
      if (lists.at(-1) === this.#list) binding.wakeAfter(duration);
    }
    this.#list.timers.add(this);
    if (this.#isReferenced) countReferenced(1);
  }

  /** @param {'due' | 'drop'} why */
  #leave(why) {
    if (!this.#list) return;
    note(why, this.#flow);
    this.#list.timers.delete(this);
    this.#list = undefined;
    if (this.#isReferenced) countReferenced(-1);
  }

  #run() {
    const start = this.#repeats ? binding.now() : 0;
    this.#leave('due');
    binding.run('timers', this.#flow, this.#callback, this, this.#args);
    if (this.#isCleared || this.#list) return;
    if (this.#repeats) this.#join(start);
    else timersById.delete(this.#id);
  }

  static runTimersPhase() {
    const now = binding.now();
    for (let list; (list = lists.at(-1)) && list.expiry <= now;) {
      let nextExpiry = 0;
      for (const timer of list.timers) {
        if (timer.#start + list.duration > now) {
          nextExpiry = timer.#start + list.duration;
          break;
        }
        timer.#run();
        if (!binding.isNode10) drain();
      }
      lists.splice(lists.lastIndexOf(list), 1);
      if (nextExpiry) sortIn(list, nextExpiry);
      else listsByDuration.delete(list.duration);
      // Node 10 gave each list a libuv timer of its own, and drained only on its way back to libuv.
      if (binding.isNode10) drain();
    }
    if (lists.length) binding.wakeAfter(Math.max(1, lists[lists.length - 1].expiry - binding.now()));
  }
}

/** @type {Set<Immediate>} */
const immediates = new Set();
let referencedImmediates = 0;

class Immediate {
  #callback;
  #args;
  #flow;
  #isReferenced = false;

  /** @param {unknown} callback @param {unknown[]} args */
  constructor(callback, args) {
    errors.checkFunction(callback);
    this.#callback = callback;
    this.#args = args;
    this.#flow = post('check');
    immediates.add(this);
    this.ref();
  }

  ref() { return this.#setReferenced(immediates.has(this)); }
  unref() { return this.#setReferenced(false); }
  hasRef() { return this.#isReferenced; }

  /** @param {boolean} isReferenced */
  #setReferenced(isReferenced) {
    referencedImmediates += Number(isReferenced) - Number(this.#isReferenced);
    this.#isReferenced = isReferenced;
    binding.setImmediates(immediates.size > 0, referencedImmediates > 0);
    return this;
  }

  /** @param {any} immediate */
  static clear(immediate) {
    if (!immediates.delete(immediate)) return;
    note('drop', immediate.#flow);
    immediate.#setReferenced(false);
  }

  static runCheckPhase() {
    // One that is set meanwhile waits for the next turn.
    for (const immediate of [...immediates]) {
      if (!immediates.delete(immediate)) continue;
      immediate.#setReferenced(false);
      binding.run('check', immediate.#flow, immediate.#callback, immediate, immediate.#args);
      if (!binding.isNode10) drain();
    }
    if (binding.isNode10) drain();
  }
}

binding.watchPhases(Timeout.runTimersPhase, Immediate.runCheckPhase);

/** @param {unknown} timer */
function clearTimer(timer) {
  if (timer instanceof Timeout) timer.close();
  else if (typeof timer === 'number' || typeof timer === 'string') timersById.get(Number(timer))?.close();
}

/** @typedef {(callback: unknown, delay?: unknown, ...args: unknown[]) => Timeout} SetTimer */
const timers = {
  /** @type {SetTimer} */
  setTimeout: recorded('setTimeout', (callback, delay, ...args) => new Timeout(callback, delay, args, false)),
  /** @type {SetTimer} */
  setInterval: recorded('setInterval', (callback, delay, ...args) => new Timeout(callback, delay, args, true)),
  /** @type {(callback: unknown, ...args: unknown[]) => Immediate} */
  setImmediate: recorded('setImmediate', (callback, ...args) => new Immediate(callback, args)),
  clearTimeout: recorded('clearTimeout', clearTimer),
  clearInterval: recorded('clearInterval', clearTimer),
  clearImmediate: recorded('clearImmediate', Immediate.clear),
};

const promises = {
  /** @param {unknown} delay @param {unknown} value */
  setTimeout: (delay, value) => new Promise((resolve) => timers.setTimeout(resolve, delay, value)),
  /** @param {unknown} value */
  setImmediate: (value) => new Promise((resolve) => timers.setImmediate(resolve, value)),
};

module.exports = { timers, promises };
