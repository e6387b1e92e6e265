// Writes docs/window.png: the task manager, beside a tab that works and one that has crashed. It needs Xvfb and xdotool.
//   ./dev exec node tests/window/picture.cjs build/release/bin/bulkhead
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const zlib = require('node:zlib');
const { openScreen, sleep, until } = require('./screen.cjs');

const [width, height] = [1060, 600];
const root = path.join(__dirname, '../..');

function toPng(bgrx) {
  const rows = Buffer.alloc(height * (1 + 3 * width));
  for (let pixel = 0; pixel < width * height; pixel++) {
    rows.writeUIntBE(bgrx.readUIntLE(4 * pixel, 3), 3 * pixel + Math.floor(pixel / width) + 1, 3);
  }
  const word = (number) => Buffer.from([24, 16, 8, 0].map((shift) => number >>> shift));
  const chunk = (type, ...parts) => {
    const body = Buffer.concat([Buffer.from(type), ...parts]);
    return Buffer.concat([word(body.length - 4), body, word(zlib.crc32(body))]);
  };
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', word(width), word(height), Buffer.from([8, 2, 0, 0, 0])),
    chunk('IDAT', zlib.deflateSync(rows, { level: 9 })), chunk('IEND')]);
}

(async () => {
  const screen = await openScreen(width, height);
  const browser = screen.start(process.argv[2], [`--user-data-dir=${screen.newFolder()}`,
    `--site-root=${root}/examples/sites`, 'http://b.test/', 'http://a.test/']);
  const title = () => screen.xdotool('getwindowfocus', '-f', 'getwindowname');
  try {
    await until(() => screen.pixelAt(width - 2, 2) !== 0, 'the window');
    await sleep(1000);
    screen.xdotool('key', 'ctrl+l', 'type', 'bulkhead://crash');
    screen.xdotool('key', 'Return');
    await until(() => title().startsWith('Crashed'), 'the crash');
    screen.xdotool('key', 'shift+Escape');
    await until(() => title().startsWith('Task manager'), 'the task manager');
    await sleep(3000);
    fs.writeFileSync(`${root}/docs/window.png`, toPng(screen.pixels()));
  } finally {
    browser.kill();
    await once(browser, 'exit');
    await screen.close();
  }
})();
