// A lane for each thread, and a row for each message. Only the rows in sight exist.

const MAX_MOMENTS = 300;
/** From left to right, as a page passes through them. The renderers are 2. @type {Record<string, number>} */
const PROCESS_RANKS = { Browser: 0, 'Network service': 1, 'GPU process': 3 };

/** @param {number} lane */
const processOf = (lane) => report.lanes[lane].process;

/** @param {Step} step */
const isRoutine = (step) => /console_message$|^(timer|rendering) task$|^ping$|^frame_reply$/.test(step.message?.name ?? '');
/** @param {number} lane */
const nameOfLane = (lane) => `${report.processes[processOf(lane)].name}, ${report.lanes[lane].thread} thread`;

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
    const checkbox = /** @type {HTMLInputElement} */ (byId('show-routine'));
    checkbox.checked = report.steps.filter(isRoutine).length <= 20;
    checkbox.onchange = () => {
      const step = this.steps[this.#current];
      this.#chooseSteps(checkbox.checked);
      goTo(step);
    };
    this.#chooseSteps(checkbox.checked);
    byId('diagram').onscroll = () => this.#drawRows();
  }

  get #rowHeight() { return Math.round(2.3 * parseFloat(getComputedStyle(document.documentElement).fontSize)); }

  /** A process with one lane needs more room for its name. @param {number} lane */
  #widthOf(lane) { return this.#lanes.some((other) => other !== lane && processOf(other) === processOf(lane)) ? 1 : 1.7; }

  /** In per cent of the whole width. @param {number} lane */
  #placeOf(lane, fraction = 0.5) {
    const widths = this.#lanes.map((each) => this.#widthOf(each));
    const sum = (/** @type {number[]} */ list) => list.reduce((a, b) => a + b, 0);
    return (sum(widths.slice(0, this.#lanes.indexOf(lane))) + fraction * this.#widthOf(lane)) / sum(widths) * 100;
  }

  /** @param {boolean} withRoutine */
  #chooseSteps(withRoutine) {
    // Node has one thread and sends no messages, so its lane shows the callbacks that libuv runs.
    const isNode = report.loops.some((loop) => loop.isNode);
    this.steps = report.steps.filter((step) => (step.message ? withRoutine || !isRoutine(step)
      : step.kind === 'note' || step.kind === 'end' || (isNode && step.kind === 'run')));
    const used = new Set(this.steps.flatMap((step) => [step.lane, step.message?.to ?? -1]));
    const rank = (/** @type {number} */ lane) => PROCESS_RANKS[report.processes[processOf(lane)].name] ?? 2;
    this.#lanes = [...report.lanes.keys()].filter((lane) => used.has(lane))
      .sort((a, b) => rank(a) - rank(b) || processOf(a) - processOf(b) || a - b);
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
    const diagram = byId('diagram');
    const ends = [step.lane, step.message?.to ?? -1].filter((lane) => lane >= 0).map((lane) => this.#placeOf(lane));
    diagram.scrollLeft = (Math.max(0, ...ends) + 5) / 100 * diagram.scrollWidth - diagram.clientWidth;
    this.#drawRows();
    this.#showMessage(step.message);
    const latest = countUpTo(this.#moments, ({ index }) => index, step.index) - 1;
    byId('moments').querySelectorAll('button').forEach((button, index) => {
      button.className = index === latest ? 'current' : '';
      if (index === latest) reveal(byId('moments'), button.offsetTop, button.offsetHeight);
    });
  }

  /** @param {Step} step */
  #drawLanes(step) {
    const height = this.#rowHeight;
    byId('diagram').style.setProperty('--lanes', String(this.#lanes.length));
    byId('lane-heads').style.gridTemplateColumns = this.#lanes.map((lane) => `minmax(0, ${this.#widthOf(lane)}fr)`).join(' ');
    byId('lane-body').style.height = `${this.steps.length * height}px`;
    const heads = [];
    const lines = [];
    for (const [index, lanes] of Map.groupBy(this.#lanes, processOf)) {
      const { name, pid, ended } = report.processes[index];
      const isGone = ended >= 0 && ended <= step.index;
      const head = make('b', isGone ? 'gone' : '', name, make('small', isGone ? 'gone' : '', isGone ? '✕ gone' : `pid ${pid}`));
      head.style.gridColumn = `span ${lanes.length}`;
      heads.push(head, ...lanes.map((lane) => make('small', '', report.lanes[lane].thread)));
      const band = make('div', 'band');
      band.style.left = `${this.#placeOf(lanes[0], 0)}%`;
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
      const lane = this.#lanes.find((each) => processOf(each) === gone);
      if (lane !== undefined) return [label('note crash', `✕ ${report.processes[gone].name} is gone`, this.#placeOf(lane))];
      if (step.kind === 'run') return [label('note', step.sentence, 15)];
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
