// Fetching, the cache, TLS and WebSocket, from page script.
const inTurn = async (n) => {
  let sum = 0;
  for (let i = 0; i < n; i++) sum += (await (await fetch(`/bytes/1000?${i}`)).text()).length;
  return sum;
};
const download = async (n) => (await (await fetch(`/bytes/${n}`)).arrayBuffer()).byteLength;
const openSocket = async () => {
  const socket = Object.assign(new WebSocket(`ws://${location.host}`), { binaryType: 'arraybuffer' });
  await next(socket, 'open');
  return socket;
};

exports.script = {
  'fetch-at-once': {
    size: 30,
    run: async (n) => (await Promise.all(range(n).map(async (i) => (await fetch(`/bytes/5000?${i}`)).text()))).join().length,
  },
  'xhr': {
    size: 20,
    run: async (n) => {
      let sum = 0;
      for (let i = 0; i < n; i++) {
        const request = new XMLHttpRequest();
        request.open('POST', '/bytes/1000');
        request.send('a=1');
        sum += (await next(request, 'load')).loaded;
      }
      return sum;
    },
  },
  'upload': { size: 3_000_000, run: async (n) => (await fetch('/bytes/1', { method: 'POST', body: new Uint8Array(n) })).status },
  'gzip': {
    size: 100_000, prepare: (n) => fetch(`/gzip/${n}?first`).then((response) => response.text()),
    run: async (n) => (await (await fetch(`/gzip/${n}`)).text()).length,
  },
  'cache': {
    size: 20, prepare: (n) => Promise.all(range(n).map(async (i) => (await fetch(`/cached/30000?${i}`)).text())),
    run: async (n) => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += (await (await fetch(`/cached/30000?${i}`)).text()).length;
      return sum;
    },
  },
  'tls-round-trips': { size: 20, isSecure: true, run: inTurn },
  'tls-download': { size: 3_000_000, isSecure: true, run: download },
  'tls-handshakes': {
    size: 3, isSecure: true,
    run: async (n) => {
      for (let i = 0; i < n; i++) await fetch(`//h${i}.${location.host}/bytes/1`, { mode: 'no-cors' });
      return n;
    },
  },
  'websocket-round-trips': {
    size: 100, prepare: openSocket,
    run: async (n, socket) => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += (socket.send(`message ${i}`), await next(socket, 'message')).data.length;
      return sum;
    },
  },
  'websocket-bulk': {
    size: 30, prepare: openSocket,
    run: (n, socket) => new Promise((resolve) => {
      let received = 0;
      socket.onmessage = ({ data }) => (received += data.byteLength) === n * 65536 && resolve(received);
      for (let i = 0; i < n; i++) socket.send(new Uint8Array(65536));
    }),
  },
};
