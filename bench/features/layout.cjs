// Style and layout, from page script. Each asks for a size, which makes the browser do the work at once.
const { article, chart, chinese, each, prose, table } = require('../harness/content.cjs');

const shown = (size, markup, head = '') => ({
  size, markup: (n) => `${head}<template>${markup(n)}</template>`,
  run: () => {
    document.body.append(document.querySelector('template').content);
    return document.body.offsetHeight > 0;
  },
});

exports.script = {
  'article': shown(50, article),
  'table': shown(200, table),
  'cjk-text': shown(50, (n) => each(n, (i) => `<p lang=zh>${chinese(200, i)}`)),
  'svg': shown(500, chart),
  'bootstrap-cards': shown(50, (n) => `<div class="container"><div class="row g-2">${each(n, (i) => `<div class="col-md-4">
    <div class="card"><div class="card-body"><h5 class="card-title">${prose(3, i)}</h5><p class="card-text">${prose(20, i)}
    <a class="btn btn-primary">Open</a> <span class="badge text-bg-info">${i}</span></div></div></div>`)}</div></div>`,
  '<link rel=stylesheet href=/npm/bootstrap/dist/css/bootstrap.css>'),
  'resize': {
    size: 30, markup: (n) => article(n) + table(n),
    run: () => range(10).map((i) => (document.body.style.width = `${400 + 30 * i}px`, document.body.offsetWidth)),
  },
  'table-cell-changes': {
    size: 100, markup: table,
    run: (n) => range(30).map((i) => {
      const cell = document.querySelector('table').rows[i * 37 % n].cells[2];
      cell.textContent = i;
      return cell.offsetHeight > 0;
    }),
  },
  'append-and-measure': {
    size: 100,
    run: (n) => range(n).filter((i) => (add('p').append(`line ${i}`), document.body.offsetHeight)).length,
  },
  'edit-long-paragraph': {
    size: 500, markup: (n) => `<p>${prose(n)}`,
    run: () => range(50).map(() => (document.querySelector('p').firstChild.appendData('a'), document.body.offsetHeight > 0)),
  },
  'rectangles-and-hits': {
    size: 100, markup: article,
    run: (n) => [[...document.querySelectorAll('section *')].filter((element) => element.getBoundingClientRect().width).length,
      range(200).filter((i) => document.elementFromPoint(50, i * 3)).length],
  },
};
