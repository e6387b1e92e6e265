const url = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const part = url(`postMessage('part'); export default await scheduler.postTask(() => 7);`);
const worker = new Worker(url(`import value from '${part}';
  postMessage('main ' + value);
  Promise.reject('lost');
  onunhandledrejection = (event) => { event.preventDefault(); postMessage('unhandled ' + event.reason); throw new Error('thrown'); };
`), { type: 'module' });
worker.onmessage = ({ data }) => console.log(data);
worker.onerror = (event) => { event.preventDefault(); console.log(event.message); };

// Prints:
//   part
//   main 7
//   unhandled lost
//   Uncaught Error: thrown
