// A delay of 0 means 0, until timers are nested more than five deep. Only then does it become 4 ms.

/** @param {number} depth */
function nest(depth) {
  if (depth < 8) return void setTimeout(() => nest(depth + 1), 0);
  setTimeout(() => console.log('nested: the timer had to wait'), 0);
  scheduler.postTask(() => console.log('nested: a task that was posted later'));
}

setTimeout(() => console.log('top level: the timer goes first'), 0);
scheduler.postTask(() => {
  console.log('top level: a task that was posted later');
  nest(0);
});

// Prints:
//   top level: the timer goes first
//   top level: a task that was posted later
//   nested: a task that was posted later
//   nested: the timer had to wait
