// One frame runs all the callbacks that were waiting for it, with no task between them. One that is requested during
// a frame waits for the next.

requestAnimationFrame(() => {
  console.log('frame 1, first callback');
  setTimeout(() => console.log('task between the frames'), 0);
  requestAnimationFrame(() => console.log('frame 2'));
  queueMicrotask(() => console.log('microtask'));
});
requestAnimationFrame(() => console.log('frame 1, second callback'));

// Prints:
//   frame 1, first callback
//   microtask
//   frame 1, second callback
//   task between the frames
//   frame 2
