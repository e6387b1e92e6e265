// Times the window beside Debian's Chromium, in turn, under one Xvfb. All is read from the pixels on the screen.
//   ./dev exec node bench/window.cjs build/release/bin/bulkhead [chromium]
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const { openScreen, sleep, until } = require('../tests/window/screen.cjs');

const ROUNDS = 5;
const COLORS = [0x3366cc, 0xcc6633];
const PAGE = `<!doctype html><title>Page</title><body style="margin-left:200px;background:#3366cc">
  ${'<p>Some words, of which a page of documentation has a good many, and <a href=#>a link</a>.'.repeat(200)}
  <script>let turn = 0; onkeydown = () => document.body.style.background = ['#3366cc', '#cc6633'][++turn % 2]</script>`;

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function readProc(pid, name) {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return ''; // It has just ended.
  }
}

const threadsOf = (pid) => (readProc(pid, 'stat') ? fs.readdirSync(`/proc/${pid}/task`) : []);

function familyOf(root) {
  const pids = fs.readdirSync('/proc').map(Number).filter(Boolean);
  const parents = new Map(pids.map((pid) => [pid, Number(/PPid:\s*(\d+)/.exec(readProc(pid, 'status'))?.[1])]));
  const descends = (pid) => pid === root || (parents.has(pid) && descends(parents.get(pid)));
  return pids.filter(descends);
}

const sumOver = (root, measure) => familyOf(root).reduce((sum, pid) => sum + measure(pid), 0);
const mebibytesOf = (pid) => Number(/^Pss:\s*(\d+)/m.exec(readProc(pid, 'smaps_rollup'))?.[1] ?? 0) / 1024;
const wakeUpsOf = (pid) => threadsOf(pid).reduce((sum, thread) =>
  sum + Number(/^voluntary_ctxt_switches:\s*(\d+)/m.exec(readProc(pid, `task/${thread}/status`))?.[1] ?? 0), 0);

async function measure(screen, program, args) {
  const shows = (color) => until(() => screen.pixelAt(100, 500) === color, 'the page');
  const start = performance.now();
  const browser = screen.start(program, args);
  // One that stays, so that starting it is no part of a key's time.
  const keyboard = spawn('xdotool', ['-'], { env: screen.env, stdio: ['pipe', 'ignore', 'inherit'] });
  try {
    await shows(COLORS[0]);
    const result = { 'first page, ms': performance.now() - start };
    await sleep(3000);
    result['memory, MiB'] = sumOver(browser.pid, mebibytesOf);
    const before = sumOver(browser.pid, wakeUpsOf);
    await sleep(2000);
    result['wake-ups in 2 idle s'] = sumOver(browser.pid, wakeUpsOf) - before;
    screen.xdotool('mousemove', 100, 500, 'click', 1);
    const keys = [];
    for (let turn = 1; turn <= 15; turn++) {
      await sleep(100 + 20 * Math.random());
      const pressed = performance.now();
      keyboard.stdin.write('key a\n');
      await shows(COLORS[turn % 2]);
      keys.push(performance.now() - pressed);
    }
    return { ...result, 'key to screen, ms': median(keys) };
  } finally {
    keyboard.stdin.end();
    browser.kill();
    await once(browser, 'exit');
    await until(() => screen.pixelAt(100, 500) === 0, 'the window to go');
  }
}

(async () => {
  const [bulkhead, chromium] = process.argv.slice(2);
  const server = http.createServer((request, response) => response.setHeader('Content-Type', 'text/html').end(PAGE));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const screen = await openScreen(1200, 838);
  const programs = { [bulkhead]: [] };
  if (chromium) {
    programs[chromium] = ['--no-sandbox', '--no-first-run', '--disable-background-networking', '--window-size=1200,838',
      '--window-position=0,0', '--force-color-profile=srgb'];
  }
  const rounds = [];
  try {
    for (let round = 0; round < ROUNDS; round++) {
      for (const [program, flags] of Object.entries(programs)) {
        rounds.push([program, await measure(screen, program, [...flags, `--user-data-dir=${screen.newFolder()}`,
          '--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
          `http://127.0.0.1:${server.address().port}/`])]);
      }
    }
  } finally {
    server.close();
    await screen.close();
  }
  const table = {};
  for (const [program, all] of Map.groupBy(rounds, ([name]) => name)) {
    for (const row of Object.keys(all[0][1])) (table[row] ??= {})[program] = Math.round(median(all.map(([, r]) => r[row])));
  }
  console.table(table);
})();
