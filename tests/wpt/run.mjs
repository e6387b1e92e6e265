// ./dev wpt: runs Web Platform Tests on Bulkhead and on the reference, and prints each folder's score.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

import { Browser } from './browser.mjs';
import { outcome } from './outcome.mjs';
import { ReferenceTests } from './reference_test.mjs';
import { isFault, missed, scoreOfFile, scoreOfFolder, TARGETS } from './score.mjs';
import { runScriptTest } from './script_test.mjs';
import { needsHttp2, startServer } from './server.mjs';

const USAGE = `Usage: ./dev wpt CHECKOUT [FOLDER...] [OPTION...]

With no folder, it runs all those of docs/compatibility.md.

  --only=REGEX        Run only the tests whose URLs match. The scores still count earlier results of the rest
  --failed            Run only the tests that have not had a full score yet
  --quick             Estimate: ask the reference only about what Bulkhead fails, and give up on a test sooner
  --verbose           Print the subtests that only the reference passes
  --serve             Run no test, but serve the checkout at 127.0.0.1:8000, for other runs too, until interrupted
  --browser=FILE      Bulkhead's executable
  --reference=FILE    By default chromium-headless-shell. Its results are kept for each version of it
  --reference-only    Only take the reference's results
  --output=FOLDER     Where results, and the pictures of failed reference tests, go`;

function fail(message) {
  console.error(`wpt: ${message}`);
  process.exit(2);
}

function parseCommandLine() {
  const flags = ['failed', 'quick', 'verbose', 'serve', 'reference-only', 'help'].map((name) => [name, { type: 'boolean' }]);
  const texts = Object.entries({ only: '', browser: 'bulkhead', reference: 'chromium-headless-shell', output: 'build/wpt' })
    .map(([name, value]) => [name, { type: 'string', default: value }]);
  try {
    return parseArgs({ allowPositionals: true, options: Object.fromEntries([...flags, ...texts]) });
  } catch (error) {
    return fail(error.message);
  }
}

// One JSON file for each test, so that runs may overlap or be cut short.
class Results {
  constructor(folder) {
    this.folder = folder;
  }

  #file({ url }) {
    const [, file, variant] = url.match(/([^?#]*)(.*)/s);
    return path.join(this.folder, `${file}${encodeURIComponent(variant).slice(0, 150)}.json`);
  }

  get(test) {
    return fs.existsSync(this.#file(test)) ? JSON.parse(fs.readFileSync(this.#file(test), 'utf8')) : undefined;
  }

  set(test, result) {
    fs.mkdirSync(path.dirname(this.#file(test)), { recursive: true });
    fs.writeFileSync(this.#file(test), JSON.stringify(result));
  }
}

function listTests(checkout, folder, cache) {
  if (!fs.statSync(path.join(checkout, folder), { throwIfNoEntry: false })?.isDirectory()) {
    fail(`${checkout} has no folder ${folder}`);
  }
  const file = path.join(cache, `${encodeURIComponent(folder)}.json`);
  if (!fs.existsSync(file)) {
    const script = path.join(import.meta.dirname, 'list_tests.py');
    fs.writeFileSync(file, execFileSync('python3', [script, checkout, folder], { maxBuffer: Infinity }));
  }
  const inner = Object.keys(TARGETS).filter((other) => folder in TARGETS && other.startsWith(`${folder}/`));
  return JSON.parse(fs.readFileSync(file, 'utf8'))
    .filter(({ url }) => !needsHttp2(url) && !inner.some((other) => url.startsWith(`/${other}/`)));
}

// Most tests are done in a moment, and the others mostly wait. So one that has run for a while makes room for the next.
async function inParallel(tests, run) {
  const [busy, running] = [new Set(), new Set()];
  const track = (set, promise) => set.add(promise) && promise.then(() => set.delete(promise));
  for (const test of tests) {
    while (busy.size >= os.availableParallelism()) await Promise.race(busy);
    while (running.size >= 6 * os.availableParallelism()) await Promise.race(running);
    const done = run(test);
    track(running, done);
    track(busy, Promise.race([done, sleep(1000, 0, { ref: false })]));
  }
  await Promise.all(running);
}

async function runTests(executable, tests, results, timeoutOf, onComplaint) {
  if (!tests.length) return;
  const referenceTests = new ReferenceTests(results.folder);
  const current = new Set();
  let browser;
  await inParallel(tests, async (test) => {
    if (!browser?.alive) browser = new Browser(executable, (line) => onComplaint(line, [...current]));
    const start = Date.now();
    current.add(test.url);
    const run = test.references ? referenceTests.run(browser, test, timeoutOf(test))
                                : runScriptTest(browser, test, timeoutOf(test));
    const result = await run.catch((error) => outcome('CRASH', error.message));
    current.delete(test.url);
    results.set(test, { ...result, ms: Date.now() - start });
  });
  await browser.close();
}

function describe(test, ours, theirs) {
  const lines = missed(ours, theirs);
  console.log(`${test.url}: ${ours.status}, misses ${lines.length} of ${theirs.passed.length} ${ours.message}`.trim());
  for (const [name, message] of lines.slice(0, 3)) console.log(`    ${JSON.stringify(name).slice(0, 120)}: ${JSON.stringify(message)}`);
}

const { values: options, positionals: [given, ...named] } = parseCommandLine();
if (options.help || !given) {
  console.log(USAGE);
  process.exit(options.help ? 0 : 2);
}
const checkout = path.resolve(given);
if (!fs.existsSync(path.join(checkout, 'resources/testharness.js'))) fail(`${given} is not a checkout of the Web Platform Tests`);
let version;
try {
  version = execFileSync(options.reference, ['--version'], { encoding: 'utf8', stdio: 'pipe' }).match(/[\d.]{5,}/)[0];
} catch {
  fail(`cannot run the reference, ${options.reference}; install it, or name another with --reference`);
}
// What depends on the checkout alone is kept with it.
const cache = path.join(checkout, '.bulkhead-cache');
const output = path.resolve(options.output);
for (const folder of [cache, output]) fs.mkdirSync(folder, { recursive: true });
const [ours, theirs] = [new Results(output), new Results(path.join(cache, version))];

process.on('exit', await startServer(checkout, output).catch((error) => fail(error.message)));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
if (options.serve) await new Promise(() => {});

const fullTimeout = (test) => (test.long ? 60_000 : 10_000);
const quickTimeout = (test) => Math.min(fullTimeout(test), 3000 + 2 * (theirs.get(test)?.ms ?? 3000));
const isWhole = (result) => result?.status === 'OK' && result.failed.length === 0;
// Under --quick, a file that we pass whole stands in for the reference's result.
const expected = (test) => theirs.get(test) ?? (options.quick && isWhole(ours.get(test)) ? ours.get(test) : undefined);
const isMissing = (test) =>
  !ours.get(test) || !expected(test) || isFault(ours.get(test)) || scoreOfFile(ours.get(test), expected(test)) < 1;
const askReference = (tests) =>
  runTests(options.reference, tests.filter((test) => !expected(test)), theirs, fullTimeout, () => {});
let isGood = true;

for (const folder of named.length ? named.map((name) => name.replace(/^\/|\/$/g, '')) : Object.keys(TARGETS)) {
  const all = listTests(checkout, folder, cache);
  let chosen = all.filter(({ url }) => new RegExp(options.only).test(url));
  if (!options.quick) await askReference(chosen);
  if (options['reference-only']) continue;
  if (options.quick) chosen = chosen.filter((test) => theirs.get(test)?.passed.length !== 0);
  if (options.failed) chosen = chosen.filter(isMissing);
  // A good run prints nothing, so a line tells of a process that no tab watches, such as a frame's or a service.
  await runTests(options.browser, chosen, ours, options.quick ? quickTimeout : fullTimeout, (line, urls) => {
    if (line.includes('--default-encoding')) return;
    console.log(`${line}\n    during ${urls.join(' ')}`);
    isGood = false;
  });
  await askReference(chosen);
  for (const test of chosen) {
    if (isFault(ours.get(test)) || (options.verbose && isMissing(test))) describe(test, ours.get(test), expected(test));
  }
  const known = all.filter((test) => ours.get(test) && expected(test));
  const { files, score } = scoreOfFolder(known.map((test) => scoreOfFile(ours.get(test), expected(test))));
  const faults = known.filter((test) => isFault(ours.get(test))).length;
  const target = folder in TARGETS ? `, target ${TARGETS[folder]}` : '';
  console.log(`${folder}: ${score.toFixed(1)} over ${files} files${target}, ${faults} crashed or hung`);
  if (faults || score < TARGETS[folder]) isGood = false;
}
process.exit(isGood ? 0 : 1);
