// Promises, mutation observers and queueMicrotask() share one queue. None of them outranks another.

new MutationObserver(() => console.log('observer')).observe(document.body, { childList: true });

Promise.resolve().then(() => console.log('promise'));
document.body.append('text');
queueMicrotask(() => console.log('queueMicrotask'));

// Prints:
//   promise
//   observer
//   queueMicrotask
