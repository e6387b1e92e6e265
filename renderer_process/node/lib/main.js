'use strict';
// Sets up the globals, runs the program, and then turns the loop until nothing keeps it alive.

const errors = require('./errors.js');
const { load } = require('./modules.js');
const { process, exit, reportUncaught } = require('./process.js');
const { recorded } = require('./recorded.js');
const { runAndDrain, trackRejection } = require('./ticks.js');
const { timers } = require('./timers.js');

Object.assign(globalThis, timers, {
  global: globalThis,
  process,
  console: require('./console.js'),
  Buffer: require('./buffer.js').Buffer,
  performance: { now: () => process.uptime() * 1000 },
  queueMicrotask: recorded('queueMicrotask', (/** @type {unknown} */ callback) => {
    errors.checkFunction(callback);
    binding.queueMicrotask(callback);
  }),
});
binding.watchErrors(reportUncaught, trackRejection);

runAndDrain('main script', () => load(binding.realPath(binding.argv[0]) ?? binding.argv[0], binding.source));
do {
  binding.runLoop();
  // A listener may give the loop more to do.
  if (process.listenerCount('beforeExit')) runAndDrain('exit', () => process.emit('beforeExit', process.exitCode ?? 0));
} while (binding.isLoopAlive());
if (process.listenerCount('exit')) binding.run('exit', 0, exit, undefined, []);
exit();
