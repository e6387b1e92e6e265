// Browsers run microtasks after each timer. So does Node, but only since version 11. Try it with --compare-loops.

for (const name of ['first', 'second']) {
  setTimeout(() => {
    console.log(`${name} timer`);
    Promise.resolve().then(() => console.log(`${name} promise`));
  }, 20);
}
const end = Date.now() + 30;
while (Date.now() < end) continue;

// Prints:
//   first timer
//   first promise
//   second timer
//   second promise
