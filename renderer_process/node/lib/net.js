'use strict';
// TCP servers and sockets: enough to show the poll, pending and close phases. A host is an IP address or "localhost".

const { Buffer } = require('./buffer.js');
const errors = require('./errors.js');
const EventEmitter = require('./events.js');
const { recorded, post, note } = require('./recorded.js');
const { nextTick, runAndDrain } = require('./ticks.js');

/** Where libuv reports each event. @type {Partial<Record<TcpEvent, Queue>>} */
const PHASES = { write: 'pending callbacks', shutdown: 'pending callbacks', close: 'close callbacks' };

/** @param {number} status @param {string} syscall */
function socketError(status, syscall, place = '') {
  return errors.systemError(status, syscall, (code) => `${syscall} ${code} ${place}`.trim());
}

/** Reads (port, host, callback) and ({port, host}, callback). @param {any[]} args @param {string} defaultHost */
function readEndpoint(args, defaultHost) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
  const { port = 0, host = defaultHost } = typeof args[0] === 'object' ? args[0] : { port: args[0], host: args[1] };
  if (!(port >= 0 && port <= 65535)) throw errors.codedError(RangeError, 'ERR_SOCKET_BAD_PORT', `${port} is not a port`);
  return { port: Number(port), host: host === 'localhost' ? '127.0.0.1' : String(host), callback };
}

class Socket extends EventEmitter {
  connecting = false;
  destroyed = false;
  #handle = 0;
  #isConnected = false;
  #closeFlow = 0;
  #hadError = false;
  /** @type {Server | undefined} */
  #server;
  /** What has come in but has not been emitted. @type {InstanceType<typeof Buffer>[]} */
  #received = [];
  #isFlowing = false;
  /** @type {string | undefined} */
  #encoding;
  /** @type {'open' | 'ending' | 'ended'} */
  #reading = 'open';
  /** @type {'open' | 'ending' | 'shutting down' | 'ended'} */
  #writing = 'open';
  /** The first of these is being written. @type {{bytes: Uint8Array, callback?: AnyFunction}[]} */
  #writes = [];

  /** @param {Server} server @param {number} listener */
  static accept(server, listener) {
    const socket = new Socket();
    socket.#server = server;
    binding.tcpAccept(listener, socket.#open());
    socket.#isConnected = true;
    binding.tcpRead(socket.#handle);
    return socket;
  }

  get remoteAddress() { return this.#handle ? binding.tcpAddress(this.#handle, true)?.address : undefined; }
  get remotePort() { return this.#handle ? binding.tcpAddress(this.#handle, true)?.port : undefined; }
  address() { return (this.#handle && binding.tcpAddress(this.#handle, false)) || {}; }
  ref() { return this.#handle && binding.tcpRef(this.#handle, true), this; }
  unref() { return this.#handle && binding.tcpRef(this.#handle, false), this; }
  /** @param {string} encoding */
  setEncoding(encoding) { return this.#encoding = encoding, this; }
  pause() { return this.#isFlowing = false, this; }

  resume() {
    if (!this.#isFlowing) nextTick(() => this.#emitReceived());
    this.#isFlowing = true;
    return this;
  }

  /** @param {string | symbol} name @param {unknown} listener @returns {any} */
  on(name, listener) {
    super.on(name, listener);
    return name === 'data' ? this.resume() : this;
  }

  /** @param {string | symbol} name @param {unknown} listener @returns {any} */
  once(name, listener) {
    super.once(name, listener);
    return name === 'data' ? this.resume() : this;
  }

  /** @param {any[]} args */
  connect(...args) {
    const { port, host, callback } = readEndpoint(args, 'localhost');
    if (callback) this.once('connect', callback);
    this.connecting = true;
    this.#open(`${host}:${port}`);
    nextTick(() => {
      const status = this.#handle && binding.tcpConnect(this.#handle, host, port);
      if (status < 0) this.destroy(socketError(status, 'connect', `${host}:${port}`));
    });
    return this;
  }

  /** @param {unknown} data @param {any[]} rest */
  write(data, ...rest) {
    const callback = typeof rest.at(-1) === 'function' ? rest.pop() : undefined;
    if (this.#writing !== 'open' || this.destroyed) {
      const error = errors.codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end');
      if (callback) nextTick(callback, error);
      this.destroy(error);
      return false;
    }
    if (this.#writes.push({ bytes: Buffer.from(data, rest[0]), callback }) === 1) this.#flush();
    return this.#writes.length === 0;
  }

  /** @param {any[]} args */
  end(...args) {
    if (typeof args.at(-1) === 'function') this.once('finish', args.pop());
    if (args[0] != null) this.write(args[0], args[1]);
    if (this.#writing !== 'open') return this;
    this.#writing = 'ending';
    if (this.#writes.length === 0) this.#flush();
    return this;
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    [this.destroyed, this.connecting, this.#hadError] = [true, false, Boolean(error)];
    if (this.#handle) {
      this.#closeFlow = post('close callbacks', -1);
      binding.tcpClose(this.#handle);
    }
    if (error) nextTick(() => this.emit('error', error));
    if (!this.#handle) nextTick(() => this.emit('close', this.#hadError));
    this.#handle = 0;
    if (this.#server) Server.forget(this.#server, this);
    return this;
  }

  #open(place = '') {
    return this.#handle = binding.tcpOpen((event, status, bytes) => {
      if (event === 'close') note('due', this.#closeFlow);
      runAndDrain(PHASES[event] ?? 'poll', () => this.#onEvent(event, status, bytes, place), [],
        event === 'close' ? this.#closeFlow : 0);
    });
  }

  /** @param {TcpEvent} event @param {number} status @param {ArrayBuffer} bytes @param {string} place */
  #onEvent(event, status, bytes, place) {
    if (event === 'close') return void this.emit('close', this.#hadError);
    if (this.destroyed) return;
    if (event === 'shutdown') return this.#didFinishWriting();
    if (status < 0) return void this.destroy(socketError(status, event === 'data' ? 'read' : event, event === 'connect' ? place : ''));
    if (event === 'connect') {
      [this.connecting, this.#isConnected] = [false, true];
      binding.tcpRead(this.#handle);
      this.#flush();
      this.emit('connect');
      this.emit('ready');
    } else if (event === 'write') {
      const { callback } = this.#writes.shift() ?? {};
      this.#flush();
      if (this.#writes.length === 0 && this.#writing === 'open') this.emit('drain');
      callback?.();
    } else {
      if (event === 'data') this.#received.push(new Buffer(bytes));
      else this.#reading = 'ending';
      this.#emitReceived();
    }
  }

  #emitReceived() {
    for (let chunk; this.#isFlowing && !this.destroyed && (chunk = this.#received.shift());) {
      this.emit('data', this.#encoding ? chunk.toString(this.#encoding) : chunk);
    }
    if (this.#reading !== 'ending' || this.#received.length > 0) return;
    this.#reading = 'ended';
    nextTick(() => {
      if (this.destroyed) return;
      this.emit('end');
      // A socket is never left half open.
      if (this.#writing === 'ended') this.destroy();
      else nextTick(() => this.end());
    });
  }

  #flush() {
    if (!this.#isConnected || this.destroyed) return;
    while (this.#writes.length > 0) {
      const status = binding.tcpWrite(this.#handle, this.#writes[0].bytes);
      if (status < 0) this.destroy(socketError(status, 'write'));
      if (status !== 0) return;
      const { callback } = this.#writes.shift() ?? {};
      if (callback) nextTick(callback);
    }
    if (this.#writing !== 'ending') return;
    this.#writing = 'shutting down';
    if (binding.tcpShutDown(this.#handle) < 0) this.#didFinishWriting();
  }

  #didFinishWriting() {
    nextTick(() => {
      this.#writing = 'ended';
      this.emit('finish');
      if (this.#reading === 'ended') this.destroy();
    });
  }
}

class Server extends EventEmitter {
  #handle = 0;
  #work = 0;
  #isReferenced = true;
  /** @type {Set<Socket>} */
  #sockets = new Set();

  /** @param {Server} server @param {Socket} socket */
  static forget(server, socket) {
    server.#sockets.delete(socket);
    server.#emitCloseIfDrained();
  }

  get listening() { return this.#handle !== 0; }
  address() { return this.#handle ? binding.tcpAddress(this.#handle, false) : null; }
  ref() { return this.#setReferenced(true); }
  unref() { return this.#setReferenced(false); }

  /** @param {any[]} args */
  listen(...args) {
    const { port, host, callback } = readEndpoint(args, '');
    if (callback) this.once('listening', callback);
    // Node looks a host up even if it is an address, which takes a tick.
    if (host) nextTick(() => this.#bind(host, port));
    else this.#bind('0.0.0.0', port);
    return this;
  }

  /** @param {unknown} [callback] */
  close(callback) {
    const error = this.#handle ? undefined : errors.codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.');
    if (typeof callback === 'function') this.once('close', error ? () => callback(error) : callback);
    if (this.#handle) binding.tcpClose(this.#handle);
    note('work ends', this.#work);
    this.#handle = this.#work = 0;
    this.#emitCloseIfDrained();
    return this;
  }

  /** @param {string} host @param {number} port */
  #bind(host, port) {
    const handle = binding.tcpOpen((event, status) => {
      if (event !== 'connection' || status < 0) return;
      const socket = Socket.accept(this, handle);
      this.#sockets.add(socket);
      runAndDrain('poll', () => this.emit('connection', socket));
    });
    const status = binding.tcpListen(handle, host, port);
    if (status < 0) {
      binding.tcpClose(handle);
      return nextTick(() => this.emit('error', socketError(status, 'listen', `${host}:${port}`)));
    }
    this.#handle = handle;
    this.#work = post('');
    this.#setReferenced(this.#isReferenced);
    nextTick(() => this.#handle && this.emit('listening'));
  }

  /** @param {boolean} isReferenced */
  #setReferenced(isReferenced) {
    this.#isReferenced = isReferenced;
    if (this.#handle) binding.tcpRef(this.#handle, isReferenced);
    return this;
  }

  #emitCloseIfDrained() {
    if (!this.#handle && this.#sockets.size === 0) nextTick(() => this.emit('close'));
  }
}

for (const [owner, prototype, names] of /** @type {[string, any, string[]][]} */ ([
  ['socket', Socket.prototype, ['connect', 'write', 'end', 'destroy']], ['server', Server.prototype, ['listen', 'close']]])) {
  for (const name of names) prototype[name] = recorded(`${owner}.${name}`, prototype[name]);
}

/** @param {any[]} args */
const connect = (...args) => new Socket().connect(...args);

/** @param {any[]} args */
function createServer(...args) {
  return typeof args.at(-1) === 'function' ? new Server().on('connection', args.at(-1)) : new Server();
}

module.exports = { Socket, Server, connect, createConnection: connect, createServer };
