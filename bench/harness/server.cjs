// The workloads' server on loopback: HTTP, HTTPS, and a WebSocket that echoes.
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const https = require('node:https');
const path = require('node:path');
const zlib = require('node:zlib');
const { WebSocketServer } = require('ws');
const { png, prose } = require('./content.cjs');

const TYPES = { '.html': 'text/html; charset=utf-8', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

const memo = (make, made = new Map()) => (key) => made.get(key) ?? made.set(key, make(key)).get(key);

// As in /bytes/1000?anything. Each makes its headers and its body from the rest of the path.
const GENERATED = {
  bytes: memo((count) => [{ 'Content-Type': 'application/octet-stream' }, Buffer.alloc(+count, 'a')]),
  cached: memo((count) => [{ 'Cache-Control': 'max-age=3600' }, Buffer.alloc(+count, 'a')]),
  gzip: memo((words) => [{ 'Content-Encoding': 'gzip' }, zlib.gzipSync(prose(+words))]),
  png: memo((pixels) => [{ 'Content-Type': 'image/png' }, png(Math.round(Math.sqrt(pixels)))]),
  page: memo((words) => [{ 'Content-Type': TYPES['.html'] }, `<!doctype html><p>${prose(+words)}`]),
  script: memo((source) => [{ 'Content-Type': TYPES['.js'] }, decodeURIComponent(source)]),
};

async function startServer() {
  const folders = new Map([['npm', process.env.NODE_PATH]]);
  const published = [];
  const read = memo((file) => [{ 'Content-Type': TYPES[path.extname(file)] ?? 'application/octet-stream' }, fs.readFileSync(file)]);

  function answer(request, response) {
    const [, first, rest] = /^\/([^/?]*)\/?([^?]*)/.exec(request.url);
    let headers, body;
    try {
      if (folders.has(first)) [headers, body] = read(path.join(folders.get(first), path.join('/', decodeURIComponent(rest))));
      else [headers, body] = first === 'published' ? published[rest] : GENERATED[first](rest);
    } catch {
      return response.writeHead(404).end();
    }
    request.resume().on('end', () => response.writeHead(200, { 'Content-Length': Buffer.byteLength(body), ...headers }).end(body));
  }

  const pem = execFileSync('openssl', ['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes',
    '-subj', '/CN=bench.test', '-keyout', '-'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [plain, secure] = [http.createServer(answer), https.createServer({ key: pem, cert: pem }, answer)];
  new WebSocketServer({ server: plain }).on('connection', (socket) => socket.on('message', (data, binary) => socket.send(data, { binary })));
  await Promise.all([plain, secure].map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));

  // Each URL is on a new site, so that it finds nothing in the cache or in storage.
  let sites = 0;
  const urlOf = (rest, isSecure) => `http${isSecure ? 's' : ''}://site${sites++}.test:${(isSecure ? secure : plain).address().port}${rest}`;
  const publishBytes = (type, body, isSecure) => urlOf(`/published/${published.push([{ 'Content-Type': type }, body]) - 1}`, isSecure);
  return {
    urlOf,
    publishBytes,
    publish: (markup, isSecure) => publishBytes(TYPES['.html'], `<!doctype html>${markup}`, isSecure),
    publishFile(folder, file) {
      const name = `folder-${Buffer.from(folder).toString('hex')}`;
      folders.set(name, folder);
      return urlOf(`/${name}/${encodeURI(file)}`);
    },
    close: () => [plain, secure].forEach((server) => server.close().closeAllConnections()),
  };
}

module.exports = { startServer };
