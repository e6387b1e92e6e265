// What script tests and reference tests share: a deadline, and telling a slow test from a crash or a hang.
import { setTimeout as sleep } from 'node:timers/promises';

const HANG_MS = 15_000;

export const outcome = (status, message = '') => ({ status, message, passed: [], failed: [] });

// Returns what `work` gives, if it is in time. `onTimeout` is a script that asks the page for what it has.
export async function supervise(tab, timeoutMs, work, onTimeout = '0') {
  const done = new AbortController();
  const wait = (ms, value) => sleep(ms, value, { signal: done.signal });
  const crashed = new Promise((resolve) => tab.once('crash', () => resolve(outcome('CRASH'))));
  const late = wait(timeoutMs).then(() => Promise.race([
    tab.evaluate(onTimeout).catch(() => {}).then(() => wait(500, outcome('TIMEOUT'))),
    wait(HANG_MS, outcome('HANG')),
  ]));
  try {
    return await Promise.race([work.catch((error) => wait(200, outcome('ERROR', error.message))), crashed, late]);
  } finally {
    done.abort();
    tab.removeAllListeners('crash');
  }
}
