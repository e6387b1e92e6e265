const { root, explain, launch } = require('./support.cjs');

(async () => {
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1280, height: 680 } });
  await page.goto(explain('examples/event-loop/04-await.js'));
  while (!/promise reaction/.test(await page.textContent('#sentence'))) await page.keyboard.press('ArrowRight');
  await page.screenshot({ path: `${root}/docs/viewer.png` });
  await browser.close();
})();
