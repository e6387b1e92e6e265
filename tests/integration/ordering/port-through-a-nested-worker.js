const url = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const inner = url(`onmessage = ({ ports: [port] }) => { port.onmessage = ({ data }) => port.postMessage(data * 2); };`);
const outer = new Worker(url(`const inner = new Worker('${inner}'); onmessage = ({ ports }) => inner.postMessage(0, ports);`));
const { port1, port2 } = new MessageChannel();
port1.postMessage(1);
outer.postMessage(0, [port2]);
port1.postMessage(2);
port1.onmessage = async ({ data }) => { console.log(data); await 0; if (data === 2) port1.postMessage(3); };

// Prints:
//   2
//   4
//   6
