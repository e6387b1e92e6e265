const spin = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
setImmediate(() => {
  setTimeout(() => console.log('first of 200'), 200);
  spin(30);
  setTimeout(() => console.log('only one of 180'), 180);
  spin(30);
  setTimeout(() => console.log('second of 200'), 200);
  const again = setTimeout(() => { console.log('refreshed'); clearTimeout(+never); }, 1).refresh();
  const never = setTimeout(() => console.log('never'), 150);
  console.log(again.hasRef());
  spin(220);
});

// Prints:
//   true
//   refreshed
//   first of 200
//   second of 200
//   only one of 180
