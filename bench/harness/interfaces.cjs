// The ways in which users call the browser. Each times one run of a workload, and gives its time and its result.
const { withFolder } = require('./browser.cjs');

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

// What page script may use.
const HELPERS = `<script>
  var range = (n) => Array.from({ length: n }, (_, i) => i);
  var next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
  var add = (tag, parent = document.body) => parent.appendChild(document.createElement(tag));
</script>`;

async function withPage(browser, work) {
  const page = await (await browser.connect()).newPage();
  try {
    return await work(page);
  } finally {
    await page.close();
  }
}

// `markup(size)` is the page, which is loaded before the clock starts. `prepare` is not timed either.
const INTERFACES = {
  // `prepare(size)` and `run(size, prepared)` are sent to the page, and run there.
  script: (workload, size, browser, server) => withPage(browser, async (page) => {
    await page.goto(server.publish(HELPERS + '<body>' + (workload.markup?.(size) ?? ''), workload.isSecure));
    return page.evaluate(`(async () => {
      const prepared = await (${workload.prepare ?? (() => {})})(${size});
      document.body.offsetHeight;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return (${timed})(() => (${workload.run})(${size}, prepared));
    })()`);
  }),

  // `prepare(tools)` and `run(tools, prepared)` drive the page through Puppeteer.
  devtools: (workload, size, browser, server) => withPage(browser, (page) => withFolder(async (folder) => {
    await page.goto(server.publish(workload.markup?.(size) ?? ''));
    const tools = { page, size, server, folder };
    const prepared = await workload.prepare?.(tools);
    return timed(() => workload.run(tools, prepared));
  })),

  // `prepare(tools)` gives the arguments of a new browser, and `check(tools, output)` the result.
  cli: (workload, size, browser, server) => withFolder(async (folder) => {
    const tools = { browser, size, server, folder };
    const args = await workload.prepare(tools);
    const { ms, result } = await timed(() => browser.run(args));
    return { ms, result: workload.check(tools, result) };
  }),
};

module.exports = { INTERFACES };
