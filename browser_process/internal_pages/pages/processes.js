'use strict';
{
  /** @type {Map<number, number>} */
  let cpuSecondsBefore = new Map();
  let timeBefore = 0;
  let timer = 0;

  /** As in "main, raster-N ×2". @param {string[]} threads */
  const listThreads = (threads) =>
    [...Map.groupBy(threads.with(0, 'main'), (name) => name.replace(/\d+$/, 'N'))]
      .map(([name, all]) => (all.length > 1 ? `${name} ×${all.length}` : all[0]))
      .join(', ');

  /** @param {ProcessRow} process */
  const makeRow = ({ pid, role }) => {
    const cells = ['tight', 'number', '', 'threads', 'number', 'number'].map((className) => make('td', { className }));
    const button = role === 'browser' ? '' : make('button', { onclick: () => send({ end: pid }) }, 'End');
    return make('tr', {}, ...cells, make('td', { className: 'number' }, button));
  };

  /** @param {{processes: ProcessRow[], time: number} | null} description */
  function show(description) {
    if (!description) return;
    const { processes, time } = description;
    showList(byId('processes'), processes, ({ pid }) => pid, makeRow, (row, process) => {
      const used = process.cpuSeconds - (cpuSecondsBefore.get(process.pid) ?? NaN);
      const cpu = Number.isNaN(used) ? '' : `${((used * 100_000) / (time - timeBefore)).toFixed(1)}%`;
      [process.role, String(process.pid), process.sites.join('\n'), listThreads(process.threads), cpu,
        formatSize(process.memoryKib * 1024)].forEach((text, column) => setText(row.children[column], text));
    });
    setText(byId('count'), processes.length === 1 ? '1 process' : `${processes.length} processes`);
    setText(byId('memory'), formatSize(processes.reduce((sum, { memoryKib }) => sum + memoryKib * 1024, 0)));
    // The first description was made before this page's own renderer had it, so the second comes soon.
    clearTimeout(timer);
    timer = setTimeout(() => send({}), timeBefore ? 1000 : 200);
    cpuSecondsBefore = new Map(processes.map(({ pid, cpuSeconds }) => [pid, cpuSeconds]));
    timeBefore = time;
  }
  listen(show);
}
