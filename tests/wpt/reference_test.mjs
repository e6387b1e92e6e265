// Runs a test that must look like another page, or unlike it. https://web-platform-tests.org/writing-tests/reftests.html
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';

import { outcome, supervise } from './outcome.mjs';
import { difference } from './png.mjs';
import { addressOf } from './server.mjs';

const READY = `(async () => {
  const root = document.documentElement;
  root?.getBoundingClientRect();
  await document.fonts.ready;
  const isWaiting = () => root?.classList.contains('reftest-wait');
  if (!isWaiting()) return;
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  await frame();
  root.dispatchEvent(new Event('TestRendered', { bubbles: true }));
  while (isWaiting()) await frame();
})()`;

const isWithin = ({ largest, count }, [[, mostDifference], [, mostPixels]]) =>
  largest <= mostDifference && count <= mostPixels;

export class ReferenceTests {
  #idleTabs = [];
  #references = new Map(); // Many tests share one.
  #picturesFolder;

  constructor(picturesFolder) {
    this.#picturesFolder = picturesFolder;
  }

  async #picture(tab, url) {
    const loaded = once(tab, 'Page.loadEventFired');
    await tab.send('Page.navigate', { url });
    await loaded;
    await tab.evaluate(READY);
    const { data } = await tab.send('Page.captureScreenshot', { optimizeForSpeed: true });
    return Buffer.from(data, 'base64');
  }

  #keep(test, name, picture) {
    const file = path.join(this.#picturesFolder, `${test.url.replace(/[?#]/, '-')}.${name}.png`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, picture);
  }

  // One reference that should match is enough, and none that should not may.
  async #compare(tab, test) {
    const actual = await this.#picture(tab, addressOf(test.url));
    const problems = { '==': [], '!=': [] };
    for (const [reference, relation] of test.references) {
      const url = addressOf(reference, test.url);
      if (!this.#references.has(url)) this.#references.set(url, await this.#picture(tab, url));
      const found = difference(actual, this.#references.get(url));
      const isAlike = found.count === 0 || test.fuzzy.some((allowance) => isWithin(found, allowance));
      if (isAlike === (relation === '==')) continue;
      problems[relation].push(`${found.count} pixels differ from ${reference}, by up to ${found.largest}`);
      this.#keep(test, 'actual', actual);
      this.#keep(test, 'reference', this.#references.get(url));
    }
    if (problems['=='].length < test.references.filter(([, relation]) => relation === '==').length) problems['=='] = [];
    const [problem] = Object.values(problems).flat();
    return { ...outcome('OK'), ...(problem ? { failed: [['picture', problem]] } : { passed: ['picture'] }) };
  }

  async run(browser, test, timeoutMs) {
    this.#idleTabs = this.#idleTabs.filter((tab) => tab.browser === browser);
    let tab = this.#idleTabs.pop();
    if (!tab) {
      tab = await browser.openTab();
      await tab.send('Emulation.setDeviceMetricsOverride', { width: 800, height: 600, deviceScaleFactor: 1, mobile: false });
    }
    const result = await supervise(tab, timeoutMs, this.#compare(tab, test));
    if (result.status === 'OK') this.#idleTabs.push(tab);
    else tab.close();
    return result;
  }
}
