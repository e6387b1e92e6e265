// Runs a page that uses testharness.js.
import { supervise } from './outcome.mjs';
import { addressOf } from './server.mjs';
import { TestDriver } from './test_driver.mjs';

const HARNESS_STATUS = ['OK', 'ERROR', 'TIMEOUT', 'PRECONDITION_FAILED'];

// Some subtests have a random id in their names.
const stableName = (name) => name.replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, 'UUID');

async function load(tab, url) {
  const driver = new TestDriver(tab);
  const { promise, resolve } = Promise.withResolvers();
  tab.on('Runtime.bindingCalled', async ({ payload }) => {
    const { results, id, action, parameters } = JSON.parse(payload);
    if (results) return resolve(results);
    const answer = await driver[action](parameters).then((value) => `resolve(${JSON.stringify(value)})`,
                                                         (error) => `reject(${JSON.stringify(error.message)})`);
    return tab.evaluate(`wptAnswers[${id}].${answer}`).catch(() => {});
  });
  await Promise.all([tab.send('Runtime.enable'), tab.send('Runtime.addBinding', { name: 'wptRunner' })]);
  await tab.send('Page.navigate', { url });
  const { status, message, subtests } = await promise;
  return {
    status: HARNESS_STATUS[status],
    message,
    passed: subtests.filter((test) => test.status === 0).map((test) => stableName(test.name)),
    failed: subtests.filter((test) => test.status !== 0)
      .map((test) => [stableName(test.name), test.message.slice(0, 300) || 'no result']),
  };
}

export async function runScriptTest(browser, test, timeoutMs) {
  const tab = await browser.openTab();
  const result = await supervise(tab, timeoutMs, load(tab, addressOf(test.url)), 'wptTimeOut()');
  tab.close();
  return result;
}
