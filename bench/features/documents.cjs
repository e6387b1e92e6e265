// Whole pages, from the request to a picture, a PDF or markup, through the command line and through DevTools.
const fs = require('node:fs');
const { article, chart, chinese, each, form, prose, table } = require('../harness/content.cjs');
const { isPdf, screenshots } = require('../harness/results.cjs');

const PAGES = {
  'article': [50, article],
  'table': [200, table],
  'form': [100, form],
  'cjk': [50, (n) => each(n, (i) => `<p lang=zh>${chinese(200, i)}`)],
  'svg': [500, chart],
  'large-image': [600_000, (n) => `<img src=/png/${n} width=780>`],
  'effects': [20, (n) => each(n, (i) => `<div style="position: absolute; left: ${i * 97 % 650}px; top: ${i * 61 % 500}px; width: 120px;
    padding: 9px; border-radius: 12px; box-shadow: 0 4px 16px #0006; background: linear-gradient(${i}deg, gold, teal);
    rotate: ${i % 9}deg; opacity: .9">${prose(8, i)}</div>`)],
};

exports.cli = {
  'dump-dom': {
    size: 200, prepare: ({ server, size }) => ['--dump-dom', server.publish(article(size))],
    check: (tools, output) => output.trim().length,
  },
  'pdf': {
    size: 30,
    prepare: ({ server, size, folder }) => [`--print-to-pdf=${folder}/page.pdf`, '--no-pdf-header-footer', server.publish(article(size) + table(size))],
    check: ({ folder }) => isPdf(fs.readFileSync(`${folder}/page.pdf`)),
  },
};
exports.devtools = {
  'pdf': { size: 30, markup: (n) => article(n) + table(n), run: async ({ page }) => isPdf(await page.pdf()) },
  'full-page-jpeg': { size: 5, markup: article, run: async ({ page }) => (await page.screenshot({ fullPage: true, type: 'jpeg' }))[0] },
};
for (const [name, [size, markup]] of Object.entries(PAGES)) {
  const { cli, devtools } = screenshots(({ server, size }) => server.publish(markup(size)));
  exports.cli[`picture-of-${name}`] = { size, ...cli };
  exports.devtools[`picture-of-${name}`] = { size, ...devtools };
}

// Headless Chromium has no PDF viewer, no report, and no flag for a trace that ends with the page.
exports.cli['view-pdf'] = {
  size: 10, isOursAlone: true, check: exports.cli['picture-of-article'].check,
  prepare: async (tools) => {
    await tools.browser.run([`--print-to-pdf=${tools.folder}/in.pdf`, tools.server.publish(article(4 * tools.size))]);
    return screenshots(({ server, folder }) => server.publishBytes('application/pdf', fs.readFileSync(`${folder}/in.pdf`))).cli.prepare(tools);
  },
};
for (const flag of ['trace', 'explain']) {
  exports.cli[flag] = {
    size: 300, isOursAlone: true,
    prepare: ({ size, folder }) => {
      fs.writeFileSync(`${folder}/timers.js`, `for (let i = 0; i < ${size}; i++) setTimeout(() => queueMicrotask(() => console.log(i)));`);
      return [`--${flag}=${folder}/record.html`, `${folder}/timers.js`];
    },
    check: ({ folder }, output) => [output.length, fs.statSync(`${folder}/record.html`).size > 0],
  };
}
