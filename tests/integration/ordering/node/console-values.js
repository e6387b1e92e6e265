class Point { x = 1; }
const cycle = { list: [1, , 'two'], map: new Map([[1, { a: { b: {} } }]]) };
cycle.self = cycle;
console.log(cycle, new Point(), [Point, () => {}, 1n, -0, Symbol('s')]);
console.log(Promise.resolve(4), new Promise(() => {}), new Set('ab'), Buffer.from('hé'), { 'a-b': null, deep: { er: { still: { more: 1 } } } });
console.log(Array.from({ length: 30 }, (_, index) => index * 7), 'abcdefgh'.split(''));
console.log('%s is %d%%', 'it', 100, Object.create(null), [[]], "it's");

// Prints:
//   <ref *1> {
//     list: [ 1, <1 empty item>, 'two' ],
//     map: Map(1) { 1 => { a: [Object] } },
//     self: [Circular *1]
//   } Point { x: 1 } [ [class Point], [Function (anonymous)], 1n, -0, Symbol(s) ]
//   Promise { 4 } Promise { <pending> } Set(2) { 'a', 'b' } <Buffer 68 c3 a9> { 'a-b': null, deep: { er: { still: [Object] } } }
//   [
//       0,   7,  14,  21,  28,  35,  42,  49,
//      56,  63,  70,  77,  84,  91,  98, 105,
//     112, 119, 126, 133, 140, 147, 154, 161,
//     168, 175, 182, 189, 196, 203
//   ] [
//     'a', 'b', 'c',
//     'd', 'e', 'f',
//     'g', 'h'
//   ]
//   it is 100% [Object: null prototype] {} [ [] ] it's
