const assert = require('node:assert/strict');
const { writeFileSync } = require('node:fs');
const { after, before, test } = require('node:test');
const { folder, explain, launch } = require('./support.cjs');

let browser;
before(async () => { browser = await launch(); });
after(() => browser.close());

/** The test fails if the page throws, or asks for anything but itself. */
async function open(context, url) {
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => request.url().startsWith(url) || problems.push(request.url()));
  context.after(() => assert.deepEqual(problems, []));
  await page.goto(url);
  return page;
}

function program(source) {
  writeFileSync(`${folder}/program.js`, source);
  return `${folder}/program.js`;
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const position = async (page) => Number(/\d+/.exec(await page.textContent('#position')));

async function stepUntil(page, pattern) {
  while (!pattern.test(await page.textContent('#sentence'))) {
    const last = await position(page);
    await page.keyboard.press('ArrowRight');
    assert.equal(await position(page), last + 1, `no step matches ${pattern}`);
  }
}

test('steps forwards and back through an async quiz', async (context) => {
  const page = await open(context, explain('examples/event-loop/04-await.js'));
  await stepUntil(page, /prints “chop”/);
  assert.deepEqual((await texts(page, '#stack span')).slice(0, 4), ['console.log', 'chop()', 'cook()', '(top level)']);
  assert.match(await page.textContent('#source .current'), /console\.log\('chop'\)/);
  await stepUntil(page, /script ends/);
  assert.deepEqual(await texts(page, '#microtasks .card'), ['rest of cook() after awaitline 5', 'promise reactionline 15']);
  await page.click('#next');
  assert.deepEqual(await texts(page, '#microtasks .card'), ['promise reactionline 15']);
  await page.click('#back');
  await page.keyboard.press('ArrowLeft');
  assert.deepEqual(await texts(page, '#console li'), ['cook starts', 'chop']);
  await page.keyboard.press('End');
  assert.equal((await texts(page, '#console li')).length, 6);
  await page.locator('#slider').fill('2');
  assert.equal(await position(page), 3);
});

test('plays and pauses', async (context) => {
  const page = await open(context, explain('examples/quiz.js'));
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press(' ');
  await page.clock.runFor(2500);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.clock.runFor(5000);
  assert.equal(await position(page), 3);
});

test('switches view, and opens a message', async (context) => {
  const page = await open(context, explain('--site-root=examples/sites', 'http://a.test/'));
  await page.getByRole('button', { name: 'The event loop' }).click();
  assert.ok(await page.isHidden('#diagram'));
  await page.keyboard.press('v');
  await page.keyboard.press('Home');
  await page.locator('.row', { hasText: 'start_navigation' }).click();
  assert.match(await page.textContent('#message'), /Browser, UI thread.*Network service.*urlhttp:\/\/a\.test\//);
});

test('shows a crash and its recovery', async (context) => {
  const page = await open(context, explain('--demo=crash'));
  await page.locator('#moments button', { hasText: 'has crashed' }).click();
  assert.match(await page.textContent('#lane-heads b.gone'), /b\.test/);
  await stepUntil(page, /navigation to http:\/\/b\.test/);
  await stepUntil(page, /\(b\.test\) tells the browser that the load is complete/);
});

test("shows a worker's loop, and Node's phases", async (context) => {
  const worker = await open(context, explain('examples/event-loop/10-worker.js'));
  await stepUntil(worker, /setTimeout hands/);
  assert.match(await worker.textContent('#loops [aria-pressed=true]'), /worker/);
  const node = await open(context, explain('--event-loop=node', 'examples/event-loop/node/14-phases.js'));
  await stepUntil(node, /process\.nextTick puts/);
  assert.equal((await texts(node, '#tasks h3')).length, 6);
  assert.deepEqual(await texts(node, '#tasks .active h3'), ['4. poll']);
  assert.deepEqual(await texts(node, '#microtasks .card span'), ['nextTick callback']);
});

test('keeps text as text', async (context) => {
  const markup = '</script><!--<script><img src=x onerror=alert(1)>';
  const page = await open(context, explain(program(`console.log('${markup}')`)));
  await page.keyboard.press('End');
  assert.deepEqual(await texts(page, '#console li'), [markup]);
  assert.equal(await page.locator('img').count(), 0);
});

test('reaches the end of a run that hit the limit', async (context) => {
  const page = await open(context, explain(program('(function spin() { queueMicrotask(spin); })()')));
  await page.keyboard.press('End');
  assert.match(await page.textContent('#sentence'), /limit/);
  await page.keyboard.press('ArrowLeft');
  assert.ok(await position(page) > 100_000);
});
