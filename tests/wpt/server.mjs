// The checkout's own server, on loopback.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const PORTS = { http: [8000, 8001], https: [8443, 8444], ws: [8880], wss: [8881] };
const UNUSED = ['http-private', 'http-public', 'https-private', 'https-public', 'webtransport-h3'];
const RESOURCES = path.join(import.meta.dirname, 'resources');

// Only the server's own names and ports lead anywhere, so no test reaches another program or the network.
export const RESOLVER_RULES = [
  'MAP nonexistent.* ~NOTFOUND',
  ...Object.values(PORTS).flat().map((port) => `MAP *web-platform.test:${port} 127.0.0.1:${port}`),
  'MAP * ~NOTFOUND',
].join(', ');

// The checkout's HTTP/2 server spins for ever once a client has closed a connection, so it is not started.
export const needsHttp2 = (url) => /\.h2\.|wpt_flags=h2/.test(url);

export function addressOf(url, test = url) {
  if (/^[a-z]+:/.test(url)) return url;
  const flags = path.basename(test.replace(/[?#].*/, '')).split('.');
  const host = `${flags.includes('www') ? 'www.' : ''}web-platform.test`;
  if (flags.includes('https') || test.includes('wpt_flags=https')) return `https://${host}:${PORTS.https[0]}${url}`;
  return `http://${host}:${PORTS.http[0]}${url}`;
}

const marker = (checkout) => path.join(checkout, '.bulkhead-server.pid');

function isRunning(checkout) {
  try {
    return process.kill(Number(fs.readFileSync(marker(checkout), 'utf8')), 0);
  } catch {
    return false;
  }
}

// Starts the server, unless another run of ours has one for this checkout. Returns the function that stops it.
export async function startServer(checkout, output) {
  if (isRunning(checkout)) return () => {};
  const config = path.join(output, 'server.json');
  fs.writeFileSync(config, JSON.stringify({
    server_host: '127.0.0.1',
    bind_address: true,
    check_subdomains: false,
    ports: { ...PORTS, ...Object.fromEntries(UNUSED.map((name) => [name, []])) },
    aliases: fs.readdirSync(RESOURCES).map((name) => ({ 'url-path': `/resources/${name}`, 'local-dir': RESOURCES })),
  }));
  const log = path.join(output, 'server.log');
  const file = fs.openSync(log, 'w');
  const server = spawn('python3', ['wpt', 'serve', '--no-h2', '--config', config],
                       { cwd: checkout, stdio: ['ignore', file, file], detached: true });
  const stop = () => {
    fs.rmSync(marker(checkout), { force: true });
    if (server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
  };
  const started = () => fs.readFileSync(log, 'utf8').match(/Starting https? server|Listen on/g) ?? [];
  while (started().length < Object.values(PORTS).flat().length) {
    if (server.exitCode !== null) throw new Error(`the checkout's server did not start; see ${log}`);
    await sleep(100);
  }
  fs.writeFileSync(marker(checkout), String(server.pid));
  return stop;
}
