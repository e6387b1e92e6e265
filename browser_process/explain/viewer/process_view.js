// A lane for each thread, and a row for each message. Only the rows in sight exist.

const MAX_MOMENTS = 300;

/** @param {Step} step */
const isConsoleMessage = (step) => Boolean(step.message?.name.endsWith('console_message'));
/** @param {number} lane */
const nameOfLane = (lane) => `${report.processes[report.lanes[lane].process].name}, ${report.lanes[lane].thread} thread`;

/** @implements {View} */
class ProcessView {
  /** @type {Step[]} */
  steps = [];
  /** From left to right. @type {number[]} */
  #lanes = [];
  /** @type {Step[]} */
  #moments = [];
  #current = 0;
  #goTo;

  /** @param {(step: Step) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
    const checkbox = /** @type {HTMLInputElement} */ (byId('show-console'));
    checkbox.checked = report.steps.filter(isConsoleMessage).length <= 10;
    checkbox.onchange = () => {
      const step = this.steps[this.#current];
      this.#chooseSteps(checkbox.checked);
      goTo(step);
    };
    this.#chooseSteps(checkbox.checked);
    byId('diagram').onscroll = () => this.#drawRows();
  }

  get #rowHeight() { return Math.round(2.3 * parseFloat(getComputedStyle(document.documentElement).fontSize)); }

  /** In per cent of the width. @param {number} lane */
  #placeOf(lane) { return (this.#lanes.indexOf(lane) + 0.5) / this.#lanes.length * 100; }

  /** @param {boolean} withConsole */
  #chooseSteps(withConsole) {
    this.steps = report.steps.filter((step) => (
      step.message ? withConsole || !isConsoleMessage(step) : step.kind === 'note' || step.kind === 'end'));
    const used = new Set(report.steps.flatMap((step) => [step.lane, step.message?.to ?? -1]));
    this.#lanes = [...report.lanes.keys()].filter((lane) => used.has(lane))
      .sort((a, b) => report.lanes[a].process - report.lanes[b].process || a - b);
    this.#moments = this.steps.filter((step) => (
      ['start', 'redirect', 'process chosen', 'fail', 'renderer gone'].includes(step.name) || step.drawsFrame ||
      step.kind === 'end' || step.message?.name === 'crash' ||
      step.message?.fields.some(([, value]) => value === 'COMMITTED' || value === 'LOADED'))).slice(0, MAX_MOMENTS);
    byId('moments').replaceChildren(...this.#moments.map((step) => {
      const button = make('button', '', step.sentence);
      button.onclick = () => this.#goTo(step);
      return make('li', '', button);
    }));
  }

  /** @param {Step} step */
  show(step) {
    this.#current = countUpTo(this.steps, ({ index }) => index, step.index) - 1;
    this.#drawLanes(step);
    reveal(byId('diagram'), this.#current * this.#rowHeight + byId('lane-heads').offsetHeight, this.#rowHeight);
    this.#drawRows();
    this.#showMessage(step.message);
    const latest = countUpTo(this.#moments, ({ index }) => index, step.index) - 1;
    byId('moments').querySelectorAll('button').forEach((button, index) => {
      button.className = index === latest ? 'current' : '';
      if (index === latest) reveal(byId('moments-panel'), button.offsetTop, button.offsetHeight);
    });
  }

  /** @param {Step} step */
  #drawLanes(step) {
    const height = this.#rowHeight;
    byId('diagram').style.setProperty('--lanes', String(this.#lanes.length));
    byId('lane-body').style.height = `${this.steps.length * height}px`;
    const heads = [];
    const lines = [];
    for (const [index, lanes] of Map.groupBy(this.#lanes, (lane) => report.lanes[lane].process)) {
      const { name, pid, ended } = report.processes[index];
      const isGone = ended >= 0 && ended <= step.index;
      const head = make('b', isGone ? 'gone' : '', name, make('small', isGone ? 'gone' : '', isGone ? '✕ gone' : `pid ${pid}`));
      head.style.gridColumn = `span ${lanes.length}`;
      heads.push(head, ...lanes.map((lane) => make('small', '', report.lanes[lane].thread)));
      const band = make('div', 'band');
      band.style.left = `${this.#lanes.indexOf(lanes[0]) / this.#lanes.length * 100}%`;
      // A process's lanes run from its first step to its death.
      const first = Math.max(0, this.steps.findIndex((each) => lanes.includes(each.lane) || lanes.includes(each.message?.to ?? -1)));
      const last = ended < 0 ? this.steps.length : countUpTo(this.steps, (each) => each.index, ended) - 0.5;
      lines.push(band, ...lanes.map((lane) => {
        const line = make('div', '');
        Object.assign(line.style, { left: `${this.#placeOf(lane)}%`, top: `${first * height}px`, height: `${(last - first) * height}px` });
        return line;
      }));
    }
    byId('lane-heads').replaceChildren(...heads);
    byId('lifelines').replaceChildren(...lines);
  }

  #drawRows() {
    const { scrollTop, clientHeight } = byId('diagram');
    const height = this.#rowHeight;
    const first = Math.max(0, Math.floor(scrollTop / height) - 5);
    byId('rows').replaceChildren(...this.steps.slice(first, first + clientHeight / height + 10).map((step, offset) => {
      const position = first + offset;
      const state = position === this.#current ? 'current' : position > this.#current ? 'later' : '';
      const row = make('button', `row ${state}`, ...this.#drawStep(step));
      Object.assign(row.style, { top: `${position * height}px`, height: `${height}px` });
      // The step buttons and keys reach every row, so these need not be stops for Tab.
      Object.assign(row, { title: step.sentence, tabIndex: -1, onclick: () => this.#goTo(step) });
      return row;
    }));
  }

  /** @param {Step} step */
  #drawStep(step) {
    /** @param {string} className @param {string} text @param {number} place */
    const label = (className, text, place, isToTheLeft = place > 70) => {
      const span = make('span', className, text);
      span.style[isToTheLeft ? 'right' : 'left'] = `${isToTheLeft ? 100 - place : place}%`;
      return span;
    };
    if (step.kind === 'end') return [label('note', 'the end', 4)];
    const from = this.#placeOf(step.lane);
    if (!step.message) {
      const gone = report.processes.findIndex(({ ended }) => ended === step.index);
      const lane = this.#lanes.find((each) => report.lanes[each].process === gone);
      if (lane !== undefined) return [label('note crash', `✕ ${report.processes[gone].name} is gone`, this.#placeOf(lane))];
      const isNavigation = ['start', 'redirect', 'response', 'commit', 'fail'].includes(step.name);
      return [label('note', (isNavigation ? 'navigation: ' : '') + step.name, from)];
    }
    const milestone = step.message.fields.find(([key]) => key === 'milestone')?.[1];
    const name = milestone ?? step.message.name.split('.').at(-1) ?? '';
    if (step.message.to < 0) return [label('caption', `${name} (never read)`, from)];
    const to = this.#placeOf(step.message.to);
    const arrow = make('span', `arrow ${to > from ? 'right' : 'left'}`);
    Object.assign(arrow.style, { left: `${Math.min(from, to)}%`, width: `${Math.abs(to - from)}%` });
    return [arrow, Math.min(from, to) > 70 ? label('caption', name, Math.max(from, to)) : label('caption', name, Math.min(from, to))];
  }

  /** @param {Message | undefined} message */
  #showMessage(message) {
    if (!message) return byId('message').replaceChildren(make('span', 'empty', 'This step is not a message.'));
    /** @param {string} className @param {string[][]} pairs */
    const table = (className, pairs) => make('dl', className, ...pairs.flatMap(([key, value]) => [make('dt', '', key), make('dd', '', value)]));
    const arrival = message.to < 0 ? [['to', 'nobody: it was never read']]
      : [['to', nameOfLane(message.to)], ['took', `${message.travelMs.toFixed(2)} ms`]];
    byId('message').replaceChildren(
      make('b', '', message.name),
      table('', [['from', nameOfLane(message.from)], ...arrival]),
      table('fields', message.fields),
      make('small', '', 'Only the fields that are safe to share are recorded.'));
  }
}
