const count = (turn) => { if (turn < 9) queueMicrotask(() => { console.log('turn', turn); count(turn + 1); }); };
const stream = new ReadableStream({
  start(controller) { console.log('start'); controller.enqueue('a'); },
  pull(controller) { console.log('pull'); controller.close(); },
});
count(1);
const reader = stream.getReader();
reader.closed.then(() => console.log('closed'));
reader.read().then(({ value }) => console.log('read', value));
reader.read().then(({ done }) => console.log('done', done));

// Prints:
//   start
//   pull
//   turn 1
//   read a
//   closed
//   done true
//   turn 2
//   turn 3
//   turn 4
//   turn 5
//   turn 6
//   turn 7
//   turn 8
