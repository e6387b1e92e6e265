const url = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const worker = new Worker(url(`onmessage = async () => {
  scheduler.postTask(() => postMessage('background'), { priority: 'background' });
  scheduler.postTask(() => postMessage('visible'));
  scheduler.postTask(() => postMessage('blocking'), { priority: 'user-blocking' });
  queueMicrotask(() => postMessage('microtask'));
  await scheduler.yield();
  postMessage('continuation');
};`));
worker.onmessage = ({ data }) => { console.log(data); queueMicrotask(() => console.log('after', data)); };
worker.postMessage(0);

// Prints:
//   microtask
//   after microtask
//   blocking
//   after blocking
//   continuation
//   after continuation
//   visible
//   after visible
//   background
//   after background
