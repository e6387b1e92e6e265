// What scripts for Puppeteer do with a page.
const { article, form, prose, table } = require('../harness/content.cjs');

const range = (n) => Array.from({ length: n }, (_, i) => i);

exports.devtools = {
  'typing': {
    size: 30, markup: () => `<textarea rows=9 cols=60></textarea>${article(20)}`,
    run: async ({ page, size }) => (await page.type('textarea', prose(size).slice(0, size)), page.$eval('textarea', ({ value }) => value)),
  },
  'fill-a-form': {
    size: 8, markup: form,
    run: async ({ page, size }) => {
      for (const i of range(size)) await (i % 4 === 3 ? page.select(`#f${i}`, '2') : page.type(`#f${i}`, ' ab'));
      return page.$eval('form', (element) => [...new FormData(element)].join());
    },
  },
  'element-handles': { size: 20, markup: article, run: async ({ page }) => (await page.$$('li')).length },
  'scrape-a-table': {
    size: 300, markup: table,
    run: async ({ page }) => (await page.evaluate(() => [...document.querySelectorAll('tr')]
      .map((row) => [...row.cells].map((cell) => cell.innerText)))).at(-1),
  },
  'set-and-get-content': {
    size: 50, prepare: ({ size }) => article(size),
    run: async ({ page }, markup) => (await page.setContent(markup), (await page.content()).length),
  },
  'accessibility-tree': {
    size: 10, markup: (n) => article(n) + form(n),
    run: async ({ page }) => (await page.accessibility.snapshot()).children.length > 0,
  },
  'console': {
    size: 200,
    run: ({ page, size }) => new Promise((resolve) => {
      page.on('console', (message) => message.text() === `line ${size - 1}` && resolve(size));
      page.evaluate((n) => { for (let i = 0; i < n; i++) console.log('line', i); }, size);
    }),
  },
  'exposed-function': {
    size: 50, prepare: ({ page }) => page.exposeFunction('double', (x) => 2 * x),
    run: ({ page, size }) => page.evaluate(async (n) => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += await double(i);
      return sum;
    }, size),
  },
  'interception': {
    size: 20, prepare: ({ page }) => page.on('request', (request) => request.respond({ body: 'answer' })).setRequestInterception(true),
    run: ({ page, size }) => page.evaluate(async (n) =>
      (await Promise.all(Array.from({ length: n }, async (_, i) => (await fetch(`/api/${i}`)).text()))).join().length, size),
  },
  'cookies': {
    size: 15,
    run: async ({ page, size }) => {
      for (const i of range(size)) await page.setCookie({ name: `c${i}`, value: `${i}` });
      return (await page.cookies()).length;
    },
  },
  'download': {
    size: 5_000_000, markup: (n) => `<a download=file href=/bytes/${n}>Save</a>`,
    prepare: async ({ page, folder }) => {
      const session = await page.createCDPSession();
      await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder, eventsEnabled: true });
      return session;
    },
    run: ({ page }, session) => new Promise((resolve) => {
      session.on('Browser.downloadProgress', ({ state, receivedBytes }) => state !== 'inProgress' && resolve(receivedBytes));
      page.$eval('a', (link) => link.click());
    }),
  },
  'trace': {
    size: 300,
    run: async ({ page, size }) => {
      await page.tracing.start();
      await page.evaluate((n) => Promise.all(Array.from({ length: n }, () => new Promise((resolve) => setTimeout(resolve)))), size);
      return JSON.parse(Buffer.from(await page.tracing.stop())).traceEvents.length > size;
    },
  },
};
