// Many pages in one browser.
const { article } = require('../harness/content.cjs');

exports.devtools = {
  // Sixteen tabs go through the pages, which are on twenty sites.
  'crawl': {
    size: 100, rounds: 1,
    prepare: ({ server, size }) => {
      const origins = Array.from({ length: 20 }, () => server.urlOf(''));
      return Array.from({ length: size }, (_, i) => origins[i % 20] + new URL(server.publish(
        `<link rel=stylesheet href=/npm/katex/dist/katex.min.css><img src=/png/4096?${i}>${article(10 + i % 20)}`)).pathname);
    },
    run: async ({ page }, urls) => {
      let links = 0;
      await Promise.all(Array.from({ length: 16 }, async () => {
        const tab = await page.browser().newPage();
        for (let url; (url = urls.pop());) {
          await tab.goto(url);
          const found = await tab.evaluate(() => [...document.links].map(({ href }) => href));
          links += found.length;
        }
        await tab.close();
      }));
      return links;
    },
  },
};
