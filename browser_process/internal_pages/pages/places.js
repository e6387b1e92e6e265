// The history and the bookmarks, which differ only in their markup.
'use strict';
{
  let pages = 1;

  /** @param {object} [change] */
  const ask = (change) => send({ ...change, search: fieldById('search').value, pages });

  /** @param {number} time */
  const formatTime = (time) => {
    const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
    return local.toJSON()?.slice(0, 16).replace('T', ' ') ?? '';
  };

  /** @param {Place} place */
  const makeRow = ({ url }) =>
    make('div', {}, make('span', { className: 'faint' }),
      make('div', { className: 'main' }, make('a', { href: url, className: 'one-line' }),
        make('span', { className: 'one-line faint' }, url)),
      make('button', { onclick: () => ask({ remove: url }) }, 'Remove'));

  /** @param {{places: Place[], hasMore: boolean, problem: string} | null} description */
  function show(description) {
    if (!description) return ask();
    const { places, hasMore, problem } = description;
    showList(byId('places'), places, ({ url }) => url, makeRow, (row, { url, title, time }) => {
      setText(row.children[0], formatTime(time));
      setText(row.children[1].children[0], title || url);
    });
    byId('more').hidden = !hasMore;
    byId('problem').hidden = !problem;
    setText(byId('problem'), `Bulkhead ${problem}.`);
  }
  listen(show);

  byId('search').addEventListener('input', () => {
    pages = 1;
    ask();
  });
  byId('more').addEventListener('click', () => {
    pages += 1;
    ask();
  });
  document.getElementById('clear')?.addEventListener('click', () => {
    if (confirm('Forget every page in the history?')) ask({ clear: true });
  });
  document.getElementById('add')?.addEventListener('submit', (event) => {
    event.preventDefault();
    ask({ add: fieldById('url').value, title: fieldById('title').value });
    fieldById('url').value = fieldById('title').value = '';
  });
}
