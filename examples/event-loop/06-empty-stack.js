// Microtasks run whenever the stack empties. That is between the listeners of an event that the browser fires, but
// not between those of one that a script fires.

const { port1, port2 } = new MessageChannel();
for (const name of ['first', 'second']) {
  port1.addEventListener('message', ({ data }) => {
    console.log(`${data}: ${name} listener`);
    queueMicrotask(() => console.log(`${data}: ${name} microtask`));
  });
}
port1.start();

port1.dispatchEvent(new MessageEvent('message', { data: 'script' }));
port2.postMessage('browser');

// Prints:
//   script: first listener
//   script: second listener
//   script: first microtask
//   script: second microtask
//   browser: first listener
//   browser: first microtask
//   browser: second listener
//   browser: second microtask
