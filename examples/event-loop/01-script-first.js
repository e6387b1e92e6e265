// A script runs to its end before anything that it has queued, however soon that is due.

setTimeout(() => console.log('timer'), 0);
const end = Date.now() + 20;
while (Date.now() < end) continue;
console.log('script, 20 ms later');

// Prints:
//   script, 20 ms later
//   timer
