// What the C++ side gives each file of the library. A status is 0, or one of libuv's negative error numbers.

type AnyFunction = (...args: any[]) => any;
type Queue = 'main script' | 'next tick' | 'timers' | 'pending callbacks' | 'poll' | 'check' | 'close callbacks' | 'exit';
type TcpEvent = 'connection' | 'connect' | 'data' | 'end' | 'write' | 'shutdown' | 'close';
type Address = { address: string, family: string, port: number };

declare const binding: {
  // program.cc
  isNode10: boolean;
  isSandboxed: boolean;
  source: string;
  argv: string[];
  execPath: string;
  pid: number;
  environment: string[];
  compile(source: string, path: string): AnyFunction;
  exit(status: number): never;
  nanoseconds(): bigint;
  /** The state is 0 while pending, 1 once fulfilled and 2 once rejected. */
  promiseState(value: unknown): [state: number, result: unknown] | undefined;

  // callbacks.cc
  /** `onRejection` gets no reason when a promise that it has heard of is handled after all. */
  watchErrors(onUncaught: (error: unknown) => void, onRejection: (promise: object, ...reason: unknown[]) => void): void;
  /** Calls a function as one job of a queue. An exception goes to `onUncaught`. */
  run(queue: Queue, flow: number, callback: AnyFunction, receiver: unknown, args: unknown[]): void;
  /** Where the last uncaught exception was thrown, or where a rejection's reason was made. */
  locateUncaught(text: string, error: unknown, isRejection: boolean): string;
  queueMicrotask(callback: AnyFunction): void;
  runMicrotasks(): void;
  isRecording: boolean;
  isRecordingSteps: boolean;
  /** Gives the flow that names the job. With no queue, it is work that libuv is doing. */
  recordPost(queue: Queue | '', delay: number): number;
  recordChange(change: 'due' | 'drop' | 'work ends', flow: number): void;
  recordCall(name: string, detail: string, callback: unknown, api: AnyFunction, receiver: unknown, args: unknown[]): any;
  recordListener(listener: AnyFunction, role: string): void;
  recordConsole(text: string): void;

  // phases.cc
  watchPhases(onTimers: () => void, onCheck: () => void): void;
  now(): number;
  wakeAfter(milliseconds: number): void;
  refTimers(keepsLoopAlive: boolean): void;
  setImmediates(areWaiting: boolean, keepLoopAlive: boolean): void;
  runLoop(): void;
  isLoopAlive(): boolean;
  /** As in "ENOENT: no such file or directory". */
  describeError(status: number): string;

  // files.cc
  readFile(path: string, isSync: boolean, onDone: (status: number, syscall: string, bytes: ArrayBuffer) => void): void;
  realPath(path: string): string | undefined;
  write(descriptor: number, data: string | Uint8Array): boolean;
  encode(text: string): ArrayBuffer;
  decode(bytes: Uint8Array): string;

  // tcp.cc
  tcpOpen(onEvent: (event: TcpEvent, status: number, bytes: ArrayBuffer) => void): number;
  tcpListen(socket: number, address: string, port: number): number;
  tcpAccept(server: number, socket: number): void;
  tcpConnect(socket: number, address: string, port: number): number;
  tcpRead(socket: number): void;
  /** Gives 1 if a "write" event will follow. */
  tcpWrite(socket: number, bytes: Uint8Array): number;
  tcpShutDown(socket: number): number;
  tcpClose(socket: number): void;
  tcpAddress(socket: number, ofPeer: boolean): Address | undefined;
  tcpRef(socket: number, keepsLoopAlive: boolean): void;
};
