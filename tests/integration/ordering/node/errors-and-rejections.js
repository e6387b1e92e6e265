process.on('uncaughtException', (error, origin) => console.log(origin, error.message));
process.on('unhandledRejection', (reason, promise) => { console.log('unhandled', reason); setImmediate(() => promise.catch(() => {})); });
process.on('rejectionHandled', () => console.log('handled'));
process.once('beforeExit', () => setImmediate(() => { throw new Error('from an immediate'); }));
process.on('exit', (code) => { console.log('exit', code); process.nextTick(() => console.log('never')); });
Promise.reject('a');
const saved = Promise.reject('b');
queueMicrotask(() => process.nextTick(() => saved.catch(() => console.log('caught by a tick'))));
setImmediate(() => console.log('immediate'));

// Prints:
//   caught by a tick
//   unhandled a
//   immediate
//   handled
//   uncaughtException from an immediate
//   exit 0
