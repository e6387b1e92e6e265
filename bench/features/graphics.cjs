// Canvas, images, web fonts and animation, from page script.
const { each, prose } = require('../harness/content.cjs');

const canvas = (size, run) => ({
  size, run, prepare: () => Object.assign(add('canvas'), { width: 800, height: 600 }).getContext('2d'),
});

// Each reads a pixel at the end, since a browser may put off drawing until then.
exports.script = {
  'canvas-rectangles': canvas(3000, (n, context) => {
    for (let i = 0; i < n; i++) {
      context.fillStyle = `rgb(${i % 256} 80 160)`;
      context.fillRect(i * 37 % 780, i * 53 % 580, 20, 20);
    }
    return [...context.getImageData(5, 5, 1, 1).data];
  }),
  'canvas-paths': canvas(500, (n, context) => {
    for (let i = 0; i < n; i++) {
      context.beginPath();
      context.arc(i * 37 % 780, i * 53 % 580, 5 + i % 20, 0, 7);
      context.fillStyle = `hsl(${i} 60% 50% / .5)`;
      context.fill();
      context.stroke();
    }
    return context.getImageData(0, 0, 1, 1).data[3] > 0;
  }),
  'canvas-text': canvas(500, (n, context) => {
    context.font = '14px "Liberation Sans"';
    for (let i = 0; i < n; i++) context.fillText(`Label ${i}`, i * 37 % 700 + context.measureText(`${i}`).width, i * 53 % 580);
    return context.getImageData(0, 0, 800, 600).data.some(Boolean);
  }),
  'canvas-sprites': canvas(2000, (n, context) => {
    const sprite = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
    sprite.getContext('2d').fillRect(0, 0, 24, 24);
    for (let i = 0; i < n; i++) context.drawImage(sprite, i * 37 % 780, i * 53 % 580);
    return [...context.getImageData(5, 5, 1, 1).data];
  }),
  'canvas-pixels': canvas(3, (n, context) => range(n).map((i) => {
    const image = context.getImageData(0, 0, 800, 600);
    image.data.fill(255, 0, 40_000 * (i + 1));
    context.putImageData(image, 0, 0);
    return i % 3 || context.canvas.toDataURL().length > 100;
  })),
  'large-image': {
    size: 600_000, prepare: (n) => fetch(`/png/${n}`).then((response) => response.blob()),
    run: async (n, blob) => {
      const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
      await image.decode();
      const context = add('canvas').getContext('2d');
      context.drawImage(image, 0, 0, 300, 150);
      return context.getImageData(9, 9, 1, 1).data[3];
    },
  },
  'many-images': {
    size: 20,
    run: async (n) => (await Promise.all(range(n).map((i) => next(Object.assign(add('img'), { src: `/png/4096?${i}` }), 'load')))).length,
  },
  'web-fonts': {
    size: 3, markup: (n) => each(n, (i) => `<p style="font-family: f${i}">${prose(50, i)}`),
    run: async (n) => {
      await Promise.all(range(n).map(async (i) =>
        document.fonts.add(await new FontFace(`f${i}`, `url(/npm/katex/dist/fonts/KaTeX_Main-Regular.woff2?${i})`).load())));
      return [document.fonts.size, document.body.offsetHeight > 0];
    },
  },
  // It seeks, since frames come no faster than the screen takes them.
  'animations': {
    size: 100, markup: (n) => each(n, () => '<div style="width: 10px; height: 2px; background: teal"></div>'),
    run: () => {
      const animations = [...document.querySelectorAll('div')].map((box) =>
        box.animate({ width: ['10px', '210px'], opacity: [1, 0.5], transform: ['none', 'rotate(9deg)'] }, 1000));
      return range(20).map((step) => {
        for (const animation of animations) animation.currentTime = 50 * step;
        return document.querySelector('div').offsetWidth;
      });
    },
  },
};
