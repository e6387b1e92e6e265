// Tasks of one source keep their order, but between sources the browser may choose. This program counts on a timer
// coming before a message, which is only a habit. Try it with --shuffle-tasks=1, 2, 3 and so on.

let settings = 'missing';
setTimeout(() => { settings = 'loaded'; }, 0);

const { port1, port2 } = new MessageChannel();
port1.onmessage = () => console.log(`the settings are ${settings}`);
port2.postMessage('start');

// Prints:
//   the settings are loaded
