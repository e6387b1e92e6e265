// An async function runs at once, up to its first await. The rest of it is a microtask.

async function cook() {
  console.log('cook starts');
  await chop();
  console.log('cook resumes');
}

async function chop() {
  console.log('chop');
}

setTimeout(() => console.log('timer'), 10);
cook();
Promise.resolve().then(() => console.log('then'));
console.log('script ends');

// Prints:
//   cook starts
//   chop
//   script ends
//   cook resumes
//   then
//   timer
