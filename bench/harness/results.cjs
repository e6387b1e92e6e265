// What several workloads ask of a page.
const fs = require('node:fs');

const isPng = (bytes) => Buffer.from(bytes).toString('latin1', 1, 4) === 'PNG';
const isPdf = (bytes) => Buffer.from(bytes).toString('latin1', 0, 4) === '%PDF';

// `urlOf(tools)` gives the page.
const screenshots = (urlOf) => ({
  cli: {
    prepare: (tools) => [`--screenshot=${tools.folder}/page.png`, '--window-size=800,600', urlOf(tools)],
    check: ({ folder }) => isPng(fs.readFileSync(`${folder}/page.png`)),
  },
  devtools: {
    prepare: urlOf,
    run: async ({ page }, url) => (await page.goto(url), isPng(await page.screenshot())),
  },
});

module.exports = { isPdf, screenshots };
