// @ts-check
// In what order do these print? Guess, then run `bulkhead examples/quiz.js`.

setTimeout(() => {
  console.log('timer');
  queueMicrotask(() => console.log('microtask of the timer'));
});

new MutationObserver(() => console.log('mutation observer')).observe(document.body, { childList: true });
Promise.resolve().then(() => console.log('first promise'));
document.body.append('text');
Promise.resolve().then(() => console.log('second promise'));

console.log('script');
