'use strict';
// CommonJS: the program's require().

const errors = require('./errors.js');

/** @type {Record<string, () => unknown>} */
const BUILT_IN = {
  buffer: () => ({ Buffer: require('./buffer.js').Buffer }),
  events: () => require('./events.js'),
  fs: () => require('./fs.js').fs,
  'fs/promises': () => require('./fs.js').fs.promises,
  net: () => require('./net.js'),
  process: () => require('./process.js').process,
  timers: () => require('./timers.js').timers,
  'timers/promises': () => require('./timers.js').promises,
};

/** @typedef {{exports: unknown, filename: string, loaded: boolean}} Module */
/** @type {Record<string, Module>} */
const cache = Object.create(null);
/** @type {Module | undefined} */
let mainModule;

/** @param {string} request @param {string} folder */
function resolve(request, folder) {
  const path = request.startsWith('/') ? request : `${folder}/${request}`;
  for (const suffix of ['', '.js', '.json', '/index.js']) {
    const found = binding.realPath(path + suffix);
    const isFolder = found && binding.realPath(`${found}/.`);
    if (found && !isFolder) return found;
  }
  const reason = binding.isSandboxed ? ': this run is sandboxed, with no files' : ` from ${folder}`;
  throw errors.codedError(Error, 'MODULE_NOT_FOUND', `Cannot find module '${request}'${reason}`);
}

/** @param {string} folder */
function makeRequire(folder) {
  /** @param {string} request */
  function requireFromFolder(request) {
    if (/^(\.\.?(\/|$)|\/)/.test(request)) {
      const path = resolve(request, folder);
      return (cache[path] ?? load(path, require('./fs.js').readFileSync(path, 'utf8'))).exports;
    }
    const name = String(request).replace(/^node:/, '');
    if (Object.hasOwn(BUILT_IN, name)) return BUILT_IN[name]();
    const supported = `${Object.keys(BUILT_IN).join(', ')}, and local files`;
    throw errors.codedError(Error, 'MODULE_NOT_FOUND', `Cannot find module '${request}'. The supported ones are ${supported}.`);
  }
  return Object.assign(requireFromFolder, {
    cache, main: mainModule, resolve: (/** @type {string} */ request) => resolve(request, folder),
  });
}

/** @param {string} path @param {string} text */
function load(path, text) {
  // It is in the cache before it runs, so that a cycle gets what there is so far.
  /** @type {Module} */
  const loading = cache[path] = { exports: {}, filename: path, loaded: false };
  mainModule ??= loading;
  const folder = path.slice(0, path.lastIndexOf('/')) || '/';
  const source = text.replace(/^\uFEFF/, '');
  try {
    if (path.endsWith('.json')) loading.exports = JSON.parse(source);
    else binding.compile(source, path).call(loading.exports, loading.exports, makeRequire(folder), loading, path, folder);
    loading.loaded = true;
  } finally {
    if (!loading.loaded) delete cache[path];
  }
  return loading;
}

module.exports = { load };
