const url = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const worker = new Worker(url(`onmessage = ({ data }) => {
  setTimeout(() => postMessage('timer'));
  scheduler.postTask(() => postMessage('task'));
  close();
  postMessage('after close ' + data);
};`));
worker.onmessage = ({ data }) => console.log(data);
worker.postMessage(1);
worker.postMessage(2);

// Prints:
//   after close 1
