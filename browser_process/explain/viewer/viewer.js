// The controls. The address keeps the view and the step, as in report.html#processes-12.

const PLAY_INTERVAL_MS = 1100;
const MAX_FRAME_MARKS = 200;

class Viewer {
  /** @type {Record<string, View>} */
  #views = { loop: new LoopView(), processes: new ProcessView((step) => this.#goToStep(step.index)) };
  #viewName = 'loop';
  #position = 0;
  #timer = 0;
  /** The steps whose frames are marked under the slider. @type {Step[]} */
  #marked = [];
  #slider = /** @type {HTMLInputElement} */ (byId('slider'));

  constructor() {
    document.title = `Bulkhead explains ${report.title}`;
    byId('title').textContent = report.title;
    byId('ending').textContent = `How it ends: ${report.steps.at(-1)?.sentence}`;
    /** @type {Record<string, () => void>} */
    const actions = {
      first: () => this.#move(0),
      back: () => this.#move(this.#position - 1),
      next: () => this.#move(this.#position + 1),
      last: () => this.#move(Infinity),
      play: () => this.#setPlaying(!this.#timer),
      'show-loop': () => this.#changeView('loop'),
      'show-processes': () => this.#changeView('processes'),
      theme: () => {
        const { style } = document.documentElement;
        const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
        style.colorScheme = isDark ? 'light' : 'dark';
      },
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
    this.#slider.oninput = () => this.#move(this.#slider.valueAsNumber);
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: actions.back, ArrowRight: actions.next, Home: actions.first, End: actions.last, ' ': actions.play,
      v: () => this.#changeView(this.#viewName === 'loop' ? 'processes' : 'loop'),
    };
    addEventListener('keydown', (event) => {
      const action = keys[event.key === 'V' ? 'v' : event.key];
      // Space belongs to a button or a checkbox that has the focus.
      const isTaken = event.key === ' ' && document.activeElement?.matches('button, [type=checkbox]');
      if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    });
    addEventListener('resize', () => this.#draw());
    addEventListener('hashchange', () => this.#readAddress());
    this.#readAddress();
  }

  get #steps() { return this.#views[this.#viewName].steps; }

  #readAddress() {
    const isProgram = /\.[cm]?js$/i.test(report.title) || report.loops.some(({ isNode }) => isNode);
    const [, view = isProgram ? 'loop' : 'processes', number = '1'] = /^#(loop|processes)(?:-(\d+))?$/.exec(location.hash) ?? [];
    this.#viewName = view;
    this.#move(Number(number) - 1);
  }

  /** @param {string} name */
  #changeView(name) {
    const { index } = this.#steps[this.#position];
    this.#viewName = name;
    this.#goToStep(index);
  }

  /** Or to the last before it that the view has. @param {number} index */
  #goToStep(index) { this.#move(countUpTo(this.#steps, (step) => step.index, index) - 1); }

  /** @param {number} position */
  #move(position) {
    this.#position = Math.max(0, Math.min(position, this.#steps.length - 1));
    this.#setPlaying(false);
    this.#draw();
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearInterval(this.#timer);
    if (isPlaying && this.#position === this.#steps.length - 1) this.#move(0);
    this.#timer = !isPlaying ? 0 : setInterval(() => {
      this.#position = Math.min(this.#position + 1, this.#steps.length - 1);
      if (this.#position === this.#steps.length - 1) this.#setPlaying(false);
      this.#draw();
    }, PLAY_INTERVAL_MS);
    byId('play').textContent = isPlaying ? 'Pause' : 'Play';
  }

  #draw() {
    const steps = this.#steps;
    const step = steps[this.#position];
    for (const [name, id] of [['loop', 'loop-view'], ['processes', 'process-view']]) {
      byId(id).hidden = name !== this.#viewName;
      byId(`show-${name}`).ariaPressed = String(name === this.#viewName);
    }
    this.#markFrames(steps);
    this.#slider.max = String(steps.length - 1);
    this.#slider.value = String(this.#position);
    byId('position').textContent = `Step ${this.#position + 1} of ${steps.length}, at ${step.timeMs.toFixed(1)} ms`;
    byId('sentence').textContent = step.sentence;
    this.#views[this.#viewName].show(step);
    history.replaceState(null, '', `#${this.#viewName}-${this.#position + 1}`);
  }

  /** @param {Step[]} steps */
  #markFrames(steps) {
    if (steps === this.#marked) return;
    this.#marked = steps;
    const distinct = [...new Set(steps.flatMap((step, position) => (
      step.drawsFrame ? [Math.round(position / (steps.length - 1) * MAX_FRAME_MARKS)] : [])))];
    byId('frames').replaceChildren(...distinct.map((place, index) => {
      const mark = make('span', '', index === distinct.length - 1 ? '▲ frame' : '▲');
      mark.style.left = `${place / MAX_FRAME_MARKS * 100}%`;
      return mark;
    }));
  }
}

new Viewer();
