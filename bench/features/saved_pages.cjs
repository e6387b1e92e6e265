// Real pages from a folder that the user names: the one of middle size, and a large one.
const fs = require('node:fs');
const path = require('node:path');
const { screenshots } = require('../harness/results.cjs');

exports.savedPages = (folder) => {
  const kibibytesOf = (file) => Math.ceil(fs.statSync(path.join(folder, file)).size / 1024);
  const files = fs.readdirSync(folder, { recursive: true }).filter((file) => /\.html?$/i.test(file))
    .map((file) => [kibibytesOf(file), file]).sort(([a], [b]) => a - b);
  if (!files.length) throw new Error(`${folder} has no HTML file`);
  const chosen = new Map([0.5, 0.98].map((rank) => files[Math.floor(rank * files.length)]));
  const { cli, devtools } = screenshots(({ server, size }) => server.publishFile(folder, chosen.get(size)));
  const name = `saved-${path.resolve(folder).split(path.sep).findLast((part) => part !== 'html')}`;
  const sizes = [...chosen.keys()];
  return { cli: { [name]: { sizes, ...cli } }, devtools: { [name]: { sizes, ...devtools } } };
};
