// Modules, workers, frames, and the utilities that scripts call.
exports.script = {
  'plain-javascript': {
    size: 20_000, isPlainJavaScript: true,
    run: (n) => JSON.parse(JSON.stringify(range(n).map((i) => ({ key: `k${i * 7919 % n}` }))))
      .sort((a, b) => (a.key < b.key ? -1 : 1)).at(-1),
  },
  'modules': {
    sizes: [1, 10],
    run: async (n) => (await Promise.all(['chunk', 'merge', 'sortBy', 'template', 'cloneDeep', 'isEqual', 'array', 'lang', 'object',
      'string'].slice(0, n).map((name) => import(`/npm/lodash-es/${name}.js`)))).length,
  },
  'start-workers': {
    size: 2,
    run: async (n) => (await Promise.all(range(n).map(() => next(new Worker('/script/postMessage(1)'), 'message')))).length,
  },
  'clone-to-worker': {
    size: 5000, prepare: () => new Worker('/script/onmessage = (event) => postMessage(event.data)'),
    run: async (n, worker) => {
      worker.postMessage(range(n).map((id) => ({ id, name: `user ${id}`, tags: ['a', 'b'], joined: new Date(id) })));
      return (await next(worker, 'message')).data.length;
    },
  },
  'frames': {
    size: 3,
    run: async (n) => (await Promise.all(range(n).map((i) => next(Object.assign(add('iframe'), { src: `/page/50?${i}` }), 'load')))).length,
  },
  'frames-of-other-sites': {
    size: 1,
    run: async (n) => (await Promise.all(range(n).map((i) =>
      next(Object.assign(add('iframe'), { src: `//f${i}${location.host}/page/50` }), 'load')))).length,
  },
  'urls': {
    size: 2000,
    run: (n) => range(n).map((i) => {
      const url = new URL(`../items/${i}?page=2&q=a+b#top`, 'https://shop.test/a/b/c');
      url.searchParams.set('page', i);
      return url.href;
    }).join().length,
  },
  'text-encoding': {
    size: 5000,
    run: (n) => {
      const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
      const lines = range(n).map((i) => decoder.decode(encoder.encode(`línea número ${i}`)) + atob(btoa(`line ${i}`)));
      return decoder.decode(encoder.encode(lines.join('\n'))).length;
    },
  },
  'streams': {
    size: 1000,
    run: async (n) => {
      let [sent, received] = [0, 0];
      await new ReadableStream({ pull: (controller) => (sent++ < n ? controller.enqueue(new Uint8Array(100)) : controller.close()) })
        .pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: (text) => void (received += text.length) }));
      return received;
    },
  },
};
