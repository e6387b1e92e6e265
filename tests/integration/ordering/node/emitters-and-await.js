const { EventEmitter, once } = require('events');
const { setImmediate: immediate, setTimeout: sleep } = require('timers/promises');
const emitter = new EventEmitter();
emitter.on('go', async (value) => { console.log('listener'); await 0; console.log('listener resumes', value); });
emitter.prependOnceListener('go', () => process.nextTick(() => console.log('tick')));
once(emitter, 'go').then((args) => console.log('once', args));
emitter.emit('go', 1);
Promise.resolve().then(() => console.log('1')).then(() => console.log('2')).then(() => console.log('3')).then(() => console.log('4'));
(async () => {
  await sleep(1);
  setImmediate(() => console.log('plain immediate'));
  console.log(await immediate('awaited immediate'));
  await require('fs/promises').readFile(__filename);
  process.nextTick(() => console.log('tick after a promise'));
  queueMicrotask(() => console.log('microtask after a promise'));
})();

// Prints:
//   listener
//   tick
//   listener resumes 1
//   1
//   2
//   once [ 1 ]
//   3
//   4
//   plain immediate
//   awaited immediate
//   microtask after a promise
//   tick after a promise
