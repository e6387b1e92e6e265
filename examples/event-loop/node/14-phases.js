// libuv goes round its phases in a fixed order. After the poll phase comes the check phase, and only then the timers.

require('fs').readFile(__filename, () => {
  console.log('poll: the file has been read');
  setTimeout(() => console.log('timers'), 0);
  setImmediate(() => console.log('check'));
  process.nextTick(() => console.log('tick, before any phase'));
});

// Prints:
//   poll: the file has been read
//   tick, before any phase
//   check
//   timers
