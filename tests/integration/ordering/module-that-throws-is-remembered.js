const url = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const bad = url(`console.log('runs once'); await 0; throw new RangeError('bad');`);
(async () => {
  const first = await import(url(`import '${bad}'; console.log('never');`)).catch((error) => error);
  const second = await import(bad).catch((error) => error);
  console.log(first.name, first === second);
  console.log(await import(url('export {missing}')).catch((error) => error.name));
})();

// Prints:
//   runs once
//   RangeError true
//   SyntaxError
