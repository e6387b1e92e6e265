'use strict';
// The report, and the few helpers that both views use. Its text comes from a page, so it is only ever set as text.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** How many of the items, which are sorted, are at or before a step.
 * @template T @param {T[]} items @param {(item: T) => number} stepOf @param {number} step */
function countUpTo(items, stepOf, step) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stepOf(items[middle]) <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Scrolls only if the stretch is not well inside the box. @param {HTMLElement} box @param {number} top @param {number} height */
function reveal(box, top, height) {
  const margin = Math.min(box.clientHeight / 4, 4 * height);
  if (top < box.scrollTop + margin || top + height > box.scrollTop + box.clientHeight - margin) {
    box.scrollTop = top - box.clientHeight / 2;
  }
}

/** @param {PackedReport} packed */
function unpack(packed) {
  const { texts } = packed;
  const orNever = (/** @type {number} */ step) => (step < 0 ? Infinity : step);
  const stacks = packed.stacks.map((stack) => stack.map(([script, line, name]) => ({ script, line, name: texts[name] })));
  /** @type {Message[]} */
  const messages = packed.messages.map(([name, from, to, travel, fields]) => (
    { name: texts[name], from, to, travelMs: travel / 1000, fields: fields.map((pair) => pair.map((text) => texts[text])) }));
  /** @type {Job[]} */
  const jobs = packed.jobs.map((row) => ({
    loop: row[0], queue: texts[row[1]], label: texts[row[2]], line: row[4], holder: texts[row[5]], delayMs: row[6] / 1000,
    order: row[7], hasRun: row[8] === 1,
    held: orNever(row[9]), queued: orNever(row[10]), left: orNever(row[11]), ended: orNever(row[12]),
  }));
  /** @type {Step[]} */
  const steps = packed.steps.map((row, index) => ({
    index, kind: texts[row[0]], sentence: texts[row[1]], timeMs: row[2] / 1000, lane: row[3], loop: row[4],
    stack: stacks[row[5]] ?? [], message: messages[row[6]], name: texts[row[7]], drawsFrame: row[8] === 1,
  }));
  // A task that one thread queues for another is a message too.
  for (const job of jobs) {
    const step = steps[job.queued];
    const to = packed.loops[job.loop].lane;
    if (!step || step.message || step.lane === to) continue;
    const travelMs = (steps[job.left]?.timeMs ?? step.timeMs) - step.timeMs;
    step.message = { name: `${job.queue} task`, from: step.lane, to, travelMs, fields: [['runs', job.label]] };
  }
  return { ...packed, jobs, steps, console: packed.console.map(([step, text]) => ({ step, text: texts[text] })) };
}

const report = unpack(JSON.parse(byId('report').textContent ?? ''));
