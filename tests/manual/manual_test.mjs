import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';

const root = path.resolve(import.meta.dirname, '../..');
const read = (file) => fs.readFileSync(path.resolve(root, file), 'utf8');
const tracked = (pattern) => fs.globSync(pattern, { cwd: root, exclude: ['build'] });
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const blocksOf = (file, language) => matches(read(file), new RegExp(`\`\`\`${language}\n([^]*?) *\`\`\``, 'g'));

// A folder like the repository's root, with the files that the examples name, and a server in place of example.com.
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bulkhead-manual-'));
const server = http.createServer((request, response) => response.setHeader('Content-Type', 'text/html').end('<h1>Example'));
await once(server.listen(0, '127.0.0.1'), 'listening');
const site = `http://127.0.0.1:${server.address().port}/`;
fs.writeFileSync(`${folder}/page.html`, '<p>Text');
fs.writeFileSync(`${folder}/urls.txt`, `${site}a\n${site}b\n`);
for (const name of ['examples', 'build']) fs.symlinkSync(`${root}/${name}`, `${folder}/${name}`);
fs.symlinkSync(process.env.MODULES, `${folder}/node_modules`);
execFileSync(process.env.BULKHEAD, ['--print-to-pdf=report.pdf', 'page.html'], { cwd: folder });
after(() => (server.close(), fs.rmSync(folder, { recursive: true })));

const env = { ...process.env, PATH: `${path.dirname(process.env.BULKHEAD)}:${process.env.PATH}` };
const run = (command) => promisify(execFile)('bash', ['-c', command], { cwd: folder, env, timeout: 120_000 });

for (const file of tracked('**/*.md')) {
  for (const command of matches(read(file), /^ {4}(?:\$ )?(bulkhead (?!\[).*)/gm)) {
    test(`${file}: ${command}`, async () => {
      // What would open a window, and stay, ends with its page instead.
      const ending = /--(dump|screenshot|print|list|demo|explain)|\.js\b/.test(command) ? '' : ' --dump-dom';
      const { stderr } = await run(command.replace('https://example.com/', site).replace('/tmp/', `${folder}/`)
        .replace('bulkhead ', 'bulkhead --no-proxy-server ') + ending);
      assert.doesNotMatch(stderr, /unknown flag/);
    });
  }

  test(`${file}: its links lead somewhere`, () => {
    for (const link of matches(read(file).replace(/`[^`\n]*`/g, 'code'), /\]\((?!https?:)([^)]+)\)/g)) {
      const [name, anchor] = link.split('#');
      const target = path.resolve(root, name ? path.join(path.dirname(file), name) : file);
      assert.ok(fs.existsSync(target), link);
      const slug = (heading) => heading.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-');
      if (anchor) assert.ok(matches(read(target), /^#+ (.*)/gm).map(slug).includes(anchor), link);
    }
  });

  test(`${file}: the source files that it names exist`, () => {
    const sources = tracked('**/*.{h,cc,proto}');
    for (const name of matches(read(file), /`([\w/]+\.(?:h|cc|proto))`/g)) {
      assert.ok(name === '_simd.cc' || sources.some((source) => `/${source}`.endsWith(`/${name}`)), name);
    }
  });
}

test('the scripts for Puppeteer and Playwright run', async () => {
  const outputs = [];
  for (const script of blocksOf('docs/automation.md', 'js')) {
    fs.writeFileSync(`${folder}/script.mjs`, script.replace('build/release/bin/bulkhead', process.env.BULKHEAD));
    outputs.push((await run('node script.mjs')).stdout);
  }
  assert.deepEqual(outputs, ['2 Ada\n', '']);
});

test('the code that the guides quote is in the tree', () => {
  assert.deepEqual(blocksOf('docs/testing.md', 'cpp'), [read('tests/integration/example_test.cc')]);
  const code = tracked('{*_process,proto}/**/*.{h,cc,proto}').map(read).join();
  for (const quote of blocksOf('CONTRIBUTING.md', '(?:cpp|proto)')) assert.ok(code.includes(quote.trim()), quote);
});
