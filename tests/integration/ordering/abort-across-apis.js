const url = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const controller = new TaskController();
const signal = AbortSignal.any([controller.signal]);
signal.onabort = () => console.log('dependent');
controller.signal.onabort = () => { console.log('source', signal.aborted); queueMicrotask(() => console.log('microtask')); };
scheduler.postTask(() => {}, { signal }).catch(() => console.log('task of the dependent'));
scheduler.postTask(() => {}, { signal: controller.signal }).catch(() => console.log('task of the source'));
controller.abort();
console.log('script');

// Prints:
//   source true
//   dependent
//   script
//   task of the source
//   microtask
//   task of the dependent
