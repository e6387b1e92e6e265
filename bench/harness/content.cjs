// Makes the workloads' inputs. They look random, but are the same in each run.
const zlib = require('node:zlib');

function randomBelow(seed) {
  return (limit) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % limit;
}

const each = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');

// Words of which a few are common and most are rare, as in a language.
function prose(words, seed = 1) {
  const random = randomBelow(seed + 1);
  const word = (rank, letters = randomBelow(rank)) => each(2 + Math.log2(rank + 1) / 2 | 0, () => 'etaoinshrdlucmfwypvbgk'[letters(22)]);
  return each(words, (i) => word(Math.floor(1.001 ** random(9000))) + (i % 13 === 12 ? '. ' : ' '));
}

function chinese(characters, seed = 1) {
  const random = randomBelow(seed + 1);
  return each(characters, (i) => (i % 17 === 16 ? '，' : String.fromCharCode(0x4e00 + random(1 + random(3000)))));
}

// A square picture with smooth shades and some noise, as a photograph has.
function png(side) {
  const random = randomBelow(side);
  const stride = 1 + 3 * side;
  const rows = Buffer.alloc(side * stride);
  for (let i = 0; i < rows.length; i++) rows[i] = i % stride ? random(4) - 1 : 1; // Each row has the Sub filter.
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(zlib.crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const header = Buffer.from([0, 0, side >> 8, side, 0, 0, side >> 8, side, 8, 2, 0, 0, 0]);
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), chunk('IHDR', header), chunk('IDAT', zlib.deflateSync(rows)),
    chunk('IEND', Buffer.alloc(0))]);
}

const table = (rows) => `<table border style="border-collapse: collapse">${
  each(rows, (i) => `<tr class=r${i % 7}><th>${i}${each(5, (j) => `<td>${prose(1 + j % 3, i + j)}`)}`)}</table>`;

const article = (sections) => each(sections, (i) => `<section id=s${i} class="part p${i % 10}"><h2>${prose(4, i)}</h2>
  <p>${prose(60, i)}<a href=#s${i + 1}>${prose(2, i)}</a><em>${prose(20, -i)}</em></p>
  <ul>${each(3, (j) => `<li data-rank=${j}>${prose(6, i + j)}`)}</ul></section>`);

const form = (fields) => `<form>${each(fields, (i) => `<p><label for=f${i}>${prose(2, i)}</label>` + [
  `<input id=f${i} name=f${i} required>`, `<input id=f${i} name=f${i} type=checkbox>`, `<textarea id=f${i} name=f${i}></textarea>`,
  `<select id=f${i} name=f${i}>${each(5, (j) => `<option>${j}`)}</select>`][i % 4])}</form>`;

function chart(shapes) {
  const random = randomBelow(shapes);
  return `<svg width=780 height=580>${each(shapes, (i) => `<g transform="translate(${random(760)} ${random(560)})">${i % 2 ?
    `<circle r=${2 + random(9)} fill="hsl(${random(360)} 70% 50%)" fill-opacity=.7 />` :
    `<path d="M0 0q${random(40)} ${random(40)} 30 5t20 10" fill=none stroke=#345 />`}</g>`)}</svg>`;
}

module.exports = { article, chart, chinese, each, form, png, prose, table };
