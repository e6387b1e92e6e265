// Resolving a promise with another promise takes two more turns of the microtask queue than resolving it with a value.

(async () => Promise.resolve())().then(() => console.log('returned a promise'));
(async () => 'value')().then(() => console.log('returned a value'));

Promise.resolve()
  .then(() => console.log('turn 1'))
  .then(() => console.log('turn 2'))
  .then(() => console.log('turn 3'));

// Prints:
//   returned a value
//   turn 1
//   turn 2
//   returned a promise
//   turn 3
