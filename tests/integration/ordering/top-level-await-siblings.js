const url = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const slow = url(`console.log('slow starts'); await scheduler.postTask(() => {}); console.log('slow ends');`);
const quick = url(`console.log('quick starts'); await 0; console.log('quick ends');`);
const plain = url(`console.log('plain'); queueMicrotask(() => console.log('microtask of plain'));`);
const parent = url(`import '${quick}'; console.log('parent of quick');`);
import(url(`import '${slow}'; import '${parent}'; import '${plain}'; console.log('root');`)).then(() => console.log('imported'));

// Prints:
//   slow starts
//   quick starts
//   plain
//   quick ends
//   microtask of plain
//   parent of quick
//   slow ends
//   root
//   imported
