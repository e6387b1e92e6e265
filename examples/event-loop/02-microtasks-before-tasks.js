// The microtask queue is emptied before the next task, and that includes the microtasks that it queues meanwhile.

setTimeout(() => console.log('task'), 0);
queueMicrotask(() => {
  console.log('microtask');
  queueMicrotask(() => console.log('microtask from a microtask'));
});
console.log('script');

// Prints:
//   script
//   microtask
//   microtask from a microtask
//   task
