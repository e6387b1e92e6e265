// Node has a second queue, for process.nextTick(). It is emptied before the microtasks are, but does not cut into them.

Promise.resolve().then(() => {
  console.log('promise');
  process.nextTick(() => console.log('tick from the promise'));
  queueMicrotask(() => console.log('microtask from the promise'));
});
process.nextTick(() => console.log('tick'));

// Prints:
//   tick
//   promise
//   microtask from the promise
//   tick from the promise
