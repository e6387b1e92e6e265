// An X server of its own with one browser on it, for the README's picture and for bench/window.cjs.
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

async function until(condition, what) {
  const deadline = Date.now() + 60_000;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(1);
  }
}

async function openScreen(width, height) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bulkhead-screen-'));
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', `${width}x${height}x24`, '-fbdir', folder,
    '-nolisten', 'tcp', '-noreset', '-nocursor'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [number] = await once(server.stdout, 'data');
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, DBUS_SESSION_BUS_ADDRESS: 'disabled:' };

  // Xvfb keeps the screen in an XWD file: a header, a table of colours, and the rows.
  const file = fs.openSync(path.join(folder, 'Xvfb_screen0'));
  const read = (position, length) => {
    const bytes = Buffer.alloc(length);
    fs.readSync(file, bytes, { position });
    return bytes;
  };
  const firstPixel = read(0, 4).readUInt32BE() + 12 * read(76, 4).readUInt32BE();

  return {
    env,
    newFolder: () => fs.mkdtempSync(path.join(folder, 'profile-')),
    start: (program, args) => spawn(program, args, { env, stdio: 'ignore' }),
    xdotool: (...args) => execFileSync('xdotool', args.map(String), { env, encoding: 'utf8' }).trim(),
    pixelAt: (x, y) => read(firstPixel + 4 * (y * width + x), 4).readUInt32LE() & 0xffffff,
    pixels: () => read(firstPixel, 4 * width * height),
    async close() {
      server.kill();
      await once(server, 'exit');
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}

module.exports = { openScreen, sleep, until };
