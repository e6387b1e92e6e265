// A browser behind a DevTools pipe, and its tabs. Bulkhead and the reference are driven in the same way.
import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';

import { RESOLVER_RULES } from './server.mjs';

export class Browser {
  #calls = new Map();
  #lastId = 0;
  #process;
  tabs = new Map();
  alive = true;

  constructor(executable, onComplaint) {
    const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'bulkhead-wpt-'));
    this.#process = spawn(executable, [
      '--headless', '--no-sandbox', '--remote-debugging-pipe', `--user-data-dir=${profile}`, '--no-proxy-server',
      '--ignore-certificate-errors', `--host-resolver-rules=${RESOLVER_RULES}`, '--disable-popup-blocking',
      '--disable-gpu', '--disable-lcd-text', '--site-per-process', '--js-flags=--expose-gc',
      '--disable-background-timer-throttling', '--disable-renderer-backgrounding', 'about:blank',
    ], { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] });
    readline.createInterface(this.#process.stderr).on('line', onComplaint);
    let rest = '';
    this.#process.stdio[4].setEncoding('utf8').on('data', (chunk) => {
      const messages = chunk.split('\0');
      messages[0] = rest + messages[0];
      rest = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    this.#process.stdio[3].on('error', () => {});
    this.exited = new Promise((resolve) => this.#process.on('exit', () => {
      this.alive = false;
      for (const tab of this.tabs.values()) tab.emit('crash');
      for (const { reject } of this.#calls.values()) reject(new Error('the browser has ended'));
      fs.rm(profile, { recursive: true, force: true, maxRetries: 3 }, resolve);
    }));
  }

  send(method, params = {}, sessionId = undefined) {
    if (!this.alive) return Promise.reject(new Error('the browser has ended'));
    const id = ++this.#lastId;
    this.#process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  #receive({ id, result, error, method, params, sessionId }) {
    if (method) return this.tabs.get(sessionId)?.emit(method, params);
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    return error ? call?.reject(new Error(error.message)) : call?.resolve(result);
  }

  // Each tab has a browser context of its own, so no test sees another's cookies, storage or popups.
  async openTab() {
    const { browserContextId } = await this.send('Target.createBrowserContext');
    const { targetId } = await this.send('Target.createTarget', { url: 'about:blank', browserContextId });
    const { sessionId } = await this.send('Target.attachToTarget', { targetId, flatten: true });
    const tab = new Tab(this, browserContextId, sessionId);
    await Promise.all([
      tab.send('Page.enable'),
      tab.send('Inspector.enable'),
      tab.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
    ]);
    return tab;
  }

  close() {
    this.#process.kill();
    return this.exited;
  }
}

class Tab extends EventEmitter {
  constructor(browser, browserContextId, sessionId) {
    super();
    Object.assign(this, { browser, browserContextId, sessionId });
    browser.tabs.set(sessionId, this);
    this.on('Inspector.targetCrashed', () => this.emit('crash'));
    this.on('Page.javascriptDialogOpening', () => {
      this.send('Page.handleJavaScriptDialog', { accept: true }).catch(() => {});
    });
  }

  send(method, params) {
    return this.browser.send(method, params, this.sessionId);
  }

  evaluate(expression) {
    return this.send('Runtime.evaluate', { expression, awaitPromise: true });
  }

  close() {
    this.browser.tabs.delete(this.sessionId);
    const { browserContextId } = this;
    this.browser.send('Target.disposeBrowserContext', { browserContextId }).catch(() => {});
  }
}
