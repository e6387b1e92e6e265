const net = require('net');
const [ofServer, ofClient] = [[], []];
const watch = (socket, list) => ['connect', 'ready', 'data', 'end', 'finish', 'close'].forEach((name) => socket.on(name, () => list.push(name)));
const server = net.createServer((socket) => {
  watch(socket, ofServer);
  socket.once('data', () => {
    socket.write('pong', () => ofServer.push('written'));
    process.nextTick(() => ofServer.push('tick'));
    setImmediate(() => { ofServer.push('immediate'); socket.end(); });
    server.close(() => ofServer.push('server closed'));
  });
});
server.listen(0, '127.0.0.1', () => watch(net.connect(server.address().port, '127.0.0.1').on('connect', function () { this.write('ping'); }), ofClient));
process.on('exit', () => console.log(`${ofServer}\n${ofClient}`));

// Prints:
//   data,written,tick,immediate,finish,end,server closed,close
//   connect,ready,data,end,finish,close
