// Runs each workload at two sizes, on each browser in turn, and prints a table.
const { parseArgs } = require('node:util');
const { Browser } = require('./browser.cjs');
const { INTERFACES } = require('./interfaces.cjs');
const { startServer } = require('./server.cjs');
const { savedPages } = require('../features/saved_pages.cjs');

const USAGE = `Usage: ./dev bench [REGEX] [FLAG...]

Times the workloads whose names match, each on a small input and on one ten times as large.

  --rounds N         How often to run each. The default is 3
  --reference PATH   The browser to compare with. The default is chromium-headless-shell, if it is installed
  --alone            Compare with nothing
  --flag=FLAG        Pass FLAG to Bulkhead, as in --flag=--single-process. It may be repeated
  --pages DIR        Add workloads for real pages that are saved in DIR. It may be repeated
  --list             Print the workloads' names`;

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const geometricMean = (numbers) => Math.exp(numbers.reduce((sum, each) => sum + Math.log(each), 0) / numbers.length);
const figure = (number) => (number >= 100 ? number.toFixed(0) : number.toFixed(1));
const printRow = (name, ...cells) => console.log(name.padEnd(36) + cells.map((cell) => `${cell}`.padStart(12)).join(''));

function readOptions() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        browser: { type: 'string' },
        rounds: { type: 'string', default: '3' },
        reference: { type: 'string' },
        alone: { type: 'boolean' },
        flag: { type: 'string', multiple: true, default: [] },
        pages: { type: 'string', multiple: true, default: [] },
        list: { type: 'boolean' },
        help: { type: 'boolean' },
      },
    });
    if (!(values.rounds >= 1)) throw new Error('--rounds takes a number, from 1');
    return { ...values, pattern: new RegExp(positionals[0] ?? ''), saved: values.pages.map(savedPages) };
  } catch (error) {
    console.error(`bench: ${error.message}`);
    process.exit(2);
  }
}

function listWorkloads({ saved, pattern }) {
  const features = ['dom', 'layout', 'graphics', 'scripts', 'network', 'storage', 'frameworks', 'documents', 'automation',
    'scale'].map((name) => require(`../features/${name}.cjs`));
  return [...features, ...saved].flatMap(Object.entries)
    .flatMap(([kind, workloads]) => Object.entries(workloads)
      .map(([name, workload]) => ({ ...workload, name: `${kind}/${name}`, measure: INTERFACES[kind] })))
    .filter(({ name }) => pattern.test(name));
}

// Each browser's times. A workload's result shows that its work was done, so all runs must agree on it.
async function compare(workload, size, browsers, server, rounds) {
  const times = browsers.map(() => []);
  const results = new Set();
  for (let round = 0; round < (workload.rounds ?? rounds); round++) {
    for (const [index, browser] of browsers.entries()) {
      const { ms, result } = await workload.measure(workload, size, browser, server);
      times[index].push(ms);
      results.add(JSON.stringify(result));
    }
  }
  if (results.size > 1) throw new Error(`the results differ: ${[...results].join(' and ').slice(0, 200)}`);
  return times;
}

async function main() {
  const options = readOptions();
  if (options.help) return console.log(USAGE);
  const workloads = listWorkloads(options);
  if (options.list) return workloads.forEach(({ name }) => console.log(name));

  const reference = !options.alone && (options.reference ?? Browser.findChromium());
  const browsers = [new Browser(options.browser, options.flag), ...(reference ? [new Browser(reference, [])] : [])];
  const server = await startServer();
  const ratios = [];
  printRow('Workload', 'Size', 'Ours, ms', 'Growth', ...(reference ? ['Theirs, ms', 'Ratio', 'Its range'] : []));
  for (const workload of workloads) {
    try {
      let smaller;
      for (const size of workload.sizes ?? [workload.size, 10 * workload.size]) {
        const [ours, theirs] = await compare(workload, size, workload.isOursAlone ? [browsers[0]] : browsers, server, options.rounds);
        const cells = [size, figure(median(ours)), smaller ? figure(median(ours) / smaller) : ''];
        smaller = median(ours);
        if (theirs) {
          const each = ours.map((ms, round) => theirs[round] / ms);
          cells.push(figure(median(theirs)), median(each).toFixed(2), `${figure(Math.min(...each))}-${figure(Math.max(...each))}`);
          if (!workload.isPlainJavaScript) ratios.push(median(each));
        }
        printRow(workload.name, ...cells);
      }
    } catch (error) {
      console.log(`${workload.name} failed: ${error.message}`);
      process.exitCode = 1;
      await Promise.all(browsers.map((browser) => browser.close()));
    }
  }
  if (ratios.length) {
    const losses = ratios.filter((ratio) => ratio < 1).length;
    console.log(`\nThe geometric mean is ${geometricMean(ratios).toFixed(2)}. ${losses} of ${ratios.length} ratios are under 1.`);
  }
  await Promise.all(browsers.map((browser) => browser.close()));
  server.close();
}

main();
