'use strict';
// EventEmitter. It calls its listeners at once, in order, and has nothing to do with the loop.

const errors = require('./errors.js');

/** @typedef {string | symbol} EventName */
/** @typedef {{listener: AnyFunction, isOnce: boolean, hasRun: boolean}} Registration */
/** Beside the emitters, so that an object made with Object.create() is one too.
 * @type {WeakMap<object, Map<EventName, Registration[]>>} */
const tables = new WeakMap();

/** @param {object} emitter @param {EventName} name */
const registrationsOf = (emitter, name) => tables.get(emitter)?.get(name) ?? [];

/** Lists are replaced and never changed, so an emit() that is under way keeps its own.
 * @param {object} emitter @param {EventName} name @param {Registration[]} registrations */
function store(emitter, name, registrations) {
  const table = tables.get(emitter) ?? new Map();
  tables.set(emitter, table);
  if (registrations.length) table.set(name, registrations);
  else table.delete(name);
}

/** @param {EventEmitter} emitter @param {EventName} name @param {Registration | undefined} registration */
function remove(emitter, name, registration) {
  if (!registration) return;
  store(emitter, name, registrationsOf(emitter, name).filter((other) => other !== registration));
  emitter.emit('removeListener', name, registration.listener);
}

/** @template {EventEmitter} T @param {T} emitter @param {EventName} name @param {unknown} listener */
function add(emitter, name, listener, { isOnce = false, isFirst = false } = {}) {
  errors.checkFunction(listener, 'listener');
  emitter.emit('newListener', name, listener);
  const others = registrationsOf(emitter, name);
  store(emitter, name, others.toSpliced(isFirst ? 0 : others.length, 0, { listener, isOnce, hasRun: false }));
  return emitter;
}

class EventEmitter {
  /** @param {EventEmitter} emitter @param {EventName} name */
  static async once(emitter, name) {
    return new Promise((resolve, reject) => {
      /** @param {unknown[]} args */
      const onEvent = (...args) => (emitter.off('error', onError), resolve(args));
      /** @param {unknown} error */
      const onError = (error) => (emitter.off(name, onEvent), reject(error));
      emitter.once(name, onEvent);
      if (name !== 'error') emitter.once('error', onError);
    });
  }

  /** @param {EventName} name @param {unknown} listener @returns {this} */
  on(name, listener) { return add(this, name, listener); }
  /** @param {EventName} name @param {unknown} listener @returns {this} */
  addListener(name, listener) { return this.on(name, listener); }
  /** @param {EventName} name @param {unknown} listener @returns {this} */
  once(name, listener) { return add(this, name, listener, { isOnce: true }); }
  /** @param {EventName} name @param {unknown} listener @returns {this} */
  prependListener(name, listener) { return add(this, name, listener, { isFirst: true }); }
  /** @param {EventName} name @param {unknown} listener @returns {this} */
  prependOnceListener(name, listener) { return add(this, name, listener, { isOnce: true, isFirst: true }); }
  /** @param {EventName} name @param {unknown} listener @returns {this} */
  off(name, listener) { return this.removeListener(name, listener); }

  /** @param {EventName} name @param {unknown} listener @returns {this} */
  removeListener(name, listener) {
    remove(this, name, registrationsOf(this, name).findLast((other) => other.listener === listener));
    return this;
  }

  /** @param {EventName} [name] @returns {this} */
  removeAllListeners(name) {
    for (const each of name === undefined ? this.eventNames() : [name]) {
      for (const registration of registrationsOf(this, each).toReversed()) remove(this, each, registration);
    }
    return this;
  }

  /** @param {EventName} name */
  listeners(name) { return registrationsOf(this, name).map(({ listener }) => listener); }
  /** @param {EventName} name */
  listenerCount(name) { return registrationsOf(this, name).length; }
  /** @returns {EventName[]} */
  eventNames() { return [...tables.get(this)?.keys() ?? []]; }

  /** @param {EventName} name @param {unknown[]} args */
  emit(name, ...args) {
    const registrations = registrationsOf(this, name);
    if (name === 'error' && registrations.length === 0) {
      if (args[0] instanceof Error) throw args[0];
      const { inspect } = require('./inspect.js');
      throw errors.codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${inspect(args[0])})`);
    }
    for (const registration of registrations) {
      if (registration.isOnce) {
        if (registration.hasRun) continue;
        registration.hasRun = true;
        remove(this, name, registration);
      }
      if (binding.isRecordingSteps) binding.recordListener(registration.listener, `${String(name)} listener`);
      Reflect.apply(registration.listener, this, args);
    }
    return registrations.length > 0;
  }
}

// Programs from before `class` inherit by calling it as a function, which has nothing to set up.
const callable = new Proxy(EventEmitter, { apply() {} });
module.exports = Object.assign(callable, { EventEmitter: callable });
