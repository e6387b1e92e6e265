'use strict';
// What --trace and --explain need to hear from the library. While nobody records, these do nothing.

/**
 * Makes each call to `api` a step.
 * @template {AnyFunction} T
 * @param {string} name
 * @param {T} api
 * @param {boolean} showsFirstArgument It must be safe to show: a path or an event's name.
 * @returns {T}
 */
function recorded(name, api, showsFirstArgument = false) {
  if (!binding.isRecordingSteps) return api;
  /** @this {unknown} @param {unknown[]} args */
  function recordAndCall(...args) {
    const detail = showsFirstArgument && typeof args[0] === 'string' ? args[0] : '';
    return binding.recordCall(name, detail, args.find((value) => typeof value === 'function'), api, this, args);
  }
  return /** @type {T} */ (Object.defineProperty(recordAndCall, 'name', { value: api.name }));
}

/** @param {Queue | ''} queue */
function post(queue, delay = 0) {
  return binding.isRecording ? binding.recordPost(queue, delay) : 0;
}

/** @param {'due' | 'drop' | 'work ends'} change @param {number} flow */
function note(change, flow) {
  if (flow) binding.recordChange(change, flow);
}

module.exports = { recorded, post, note };
