'use strict';
{
  /** @param {Download} download */
  const makeRow = ({ guid, name }) =>
    make('div', {},
      make('div', { className: 'main' }, make('span', { className: 'one-line' }, name),
        make('span', { className: 'one-line faint' })),
      make('span', { className: 'faint' }),
      make('button', { onclick: () => send({ cancel: guid }) }, 'Cancel'));

  /** @param {{downloads: Download[]} | null} description */
  function show(description) {
    if (!description) return send({});
    showList(byId('downloads'), description.downloads, ({ guid }) => guid, makeRow, (row, download) => {
      setText(row.children[0].children[1], download.path || download.url);
      setText(row.children[1], formatProgress(download));
      row.children[2].toggleAttribute('hidden', download.state !== 'running');
    });
  }
  listen(show);

  setInterval(() => send({}), 1000);
}
