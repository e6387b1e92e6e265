// A worker has a thread and a loop of its own. A message is a task in the loop of whoever receives it.

function workerMain() {
  addEventListener('message', ({ data }) => {
    setTimeout(() => postMessage(`${data} is done`), 10);
    postMessage(`${data} has begun`);
  });
}

const source = new Blob([`(${workerMain})()`]);
const worker = new Worker(URL.createObjectURL(source));
worker.addEventListener('message', ({ data }) => console.log(data));
worker.postMessage('the job');
console.log('the page goes on');

// Prints:
//   the page goes on
//   the job has begun
//   the job is done
