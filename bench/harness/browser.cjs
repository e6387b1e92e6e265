// A browser under test. Each gets the same flags, and can reach nothing but loopback.
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { promisify } = require('node:util');
const puppeteer = require('puppeteer-core');

const FLAGS = ['--no-proxy-server', '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--ignore-certificate-errors', '--hide-scrollbars',
  // Chromium will not start as root without this. Bulkhead keeps its sandbox even so.
  ...(process.getuid() === 0 ? ['--no-sandbox'] : [])];

async function withFolder(work) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bulkhead-bench-'));
  try {
    return await work(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, maxRetries: 3 });
  }
}

class Browser {
  #running;

  constructor(program, flags) {
    this.program = program;
    this.flags = [...FLAGS, ...flags];
  }

  static findChromium() {
    return process.env.PATH.split(':').map((folder) => path.join(folder, 'chromium-headless-shell')).find(fs.existsSync);
  }

  // Runs it once, from the command line, and gives what it printed.
  async run(args) {
    return (await promisify(execFile)(this.program, [...this.flags, ...args], { maxBuffer: 2 ** 30, timeout: 60_000 })).stdout;
  }

  // Puppeteer's handle. The browser has a profile on disk, and stays for the next workload.
  connect() {
    return this.#running ??= puppeteer.launch({
      executablePath: this.program, headless: 'shell', pipe: true, args: this.flags, protocolTimeout: 60_000 });
  }

  async close() {
    const running = this.#running;
    this.#running = undefined;
    await (await running)?.close();
  }
}

module.exports = { Browser, withFolder };
