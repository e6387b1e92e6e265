// What these programs use that TypeScript's own library does not declare.

declare const scheduler: {
  postTask<T>(callback: () => T, options?: { priority?: 'user-blocking' | 'user-visible' | 'background' }): Promise<T>;
  yield(): Promise<void>;
};

declare const __filename: string;
declare const process: { nextTick(callback: () => void): void };
declare function require(name: string): unknown;
declare function setImmediate(callback: () => void): void;
declare module 'fs' {
  export function readFile(path: string, callback: () => void): void;
}
