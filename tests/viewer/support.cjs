const { spawnSync } = require('node:child_process');
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { chromium } = require('playwright-core');

const root = join(__dirname, '../..');
const folder = mkdtempSync(join(tmpdir(), 'bulkhead-viewer-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
let reports = 0;

/** Runs Bulkhead with --explain, and gives the report's URL. */
function explain(...args) {
  const path = join(folder, `${++reports}.html`);
  spawnSync(process.env.BULKHEAD, [`--explain=${path}`, ...args], { cwd: root, stdio: 'ignore' });
  return `file://${path}`;
}

const launch = () => chromium.launch({ executablePath: '/usr/bin/chromium-headless-shell' });

module.exports = { root, folder, explain, launch };
