// One event loop at one step. A job knows the steps at which it moves, so any step can be drawn without replaying.

const NODE_PHASES = ['timers', 'pending callbacks', 'idle, prepare', 'poll', 'check', 'close callbacks'];
const MAX_CARDS = 8;
const MAX_CONSOLE_LINES = 200;

/** @param {string} label @param {string} detail */
function card(label, detail, className = '') {
  return make('li', `card ${className}`, make('span', '', label), make('small', '', detail));
}

/** @param {string} title @param {Job[]} jobs @param {(job: Job) => boolean} isFresh */
function jobList(title, jobs, isFresh, { isActive = false, whenEmpty = 'empty', showsDelay = false } = {}) {
  const cards = jobs.slice(0, MAX_CARDS).map((job) => {
    const details = [job.line && `line ${job.line}`, showsDelay && job.delayMs > 0 && `${Math.round(job.delayMs)} ms`];
    return card(job.label, details.filter(Boolean).join(', '), isFresh(job) ? 'fresh' : '');
  });
  if (jobs.length > MAX_CARDS) cards.push(make('li', 'empty', `and ${jobs.length - MAX_CARDS} more`));
  if (jobs.length === 0) cards.push(make('li', 'empty', whenEmpty));
  return make('div', isActive ? 'queue active' : 'queue', make('h3', '', title), make('ol', '', ...cards));
}

/** @implements {View} */
class LoopView {
  steps = report.steps.filter((step) => step.loop >= 0 || step.kind === 'end');
  #source = new SourceView();
  #loops = report.loops.map((loop) => ({
    ...loop,
    /** @type {Job[]} */ jobs: [],
    /** @type {Step[]} */ stepsWithStack: [],
    /** @type {Set<string>} */ queues: new Set(),
  }));

  constructor() {
    for (const job of report.jobs) {
      this.#loops[job.loop].jobs.push(job);
      if (job.queue && job.queue !== 'microtask') this.#loops[job.loop].queues.add(job.queue);
    }
    for (const step of this.steps) {
      if (step.stack.length > 0) this.#loops[step.loop].stepsWithStack.push(step);
    }
  }

  /** @param {Step} step */
  show(step, loopIndex = step.loop >= 0 ? step.loop : this.steps.at(-2)?.loop ?? -1) {
    this.#showConsole(step);
    const loop = this.#loops[loopIndex];
    if (!loop) return this.#source.show(-1, []);
    this.#showLoopButtons(step, loopIndex);
    byId('loop-view').classList.toggle('is-node', loop.isNode);

    const now = step.index;
    const running = loop.jobs.filter((job) => job.hasRun && job.left <= now && now < job.ended).sort((a, b) => a.left - b.left);
    // A stack is known only where a step has captured it, and holds until that job is over.
    const known = loop.stepsWithStack[countUpTo(loop.stepsWithStack, ({ index }) => index, now) - 1];
    const job = running.at(-1);
    const stack = known && (known === step || (job && known.index >= job.left && known.kind !== 'run')) ? known.stack : [];
    this.#source.show((known ?? loop.stepsWithStack[0])?.stack[0].script ?? -1, stack);
    this.#showStack(step.loop === loopIndex && step.kind === 'call' ? step.name : '', stack, job);
    this.#showQueues(loop.jobs, [...loop.queues], loop.isNode, now, job);
    this.#showWaiting(loop.jobs, loop.isNode, report.lanes[loop.lane].thread.startsWith('worker'), now);
  }

  /** @param {Step} step @param {number} shown */
  #showLoopButtons(step, shown) {
    if (this.#loops.length < 2) return;
    const bar = byId('loops');
    if (bar.children.length === 0) bar.append(...this.#loops.map(({ name }) => make('button', '', `Loop of ${name}`)));
    bar.querySelectorAll('button').forEach((button, index) => {
      button.ariaPressed = String(index === shown);
      button.onclick = () => this.show(step, index);
    });
  }

  /** @param {string} call @param {StackFrame[]} stack @param {Job | undefined} job */
  #showStack(call, stack, job) {
    const cards = stack.map(({ name, line }, index) => {
      const isTopLevel = index === stack.length - 1 && job?.label.startsWith('script ');
      return card(name ? `${name}()` : isTopLevel ? '(top level)' : '(anonymous)', `line ${line}`);
    });
    if (call) cards.unshift(card(call, 'built in', 'fresh'));
    if (job) cards.push(card(job.label, job.queue === 'microtask' ? 'a microtask' : `from ${job.queue}`, 'base'));
    byId('stack').replaceChildren(...(cards.length > 0 ? cards : [make('li', 'empty', 'empty')]));
  }

  /** @param {Job[]} jobs @param {string[]} names @param {boolean} isNode @param {number} now @param {Job | undefined} running */
  #showQueues(jobs, names, isNode, now, running) {
    const queued = jobs.filter((job) => job.queued <= now && now < job.left).sort((a, b) => a.order - b.order);
    /** @param {string} name */
    const list = (name, title = name, isActive = running?.queue === name, whenEmpty = 'empty') => (
      jobList(title, queued.filter((job) => job.queue === name), (job) => job.queued === now, { isActive, whenEmpty }));
    byId('microtasks').replaceChildren(
      ...(isNode ? [list('next tick', 'next tick (first)')] : []), list('microtask', 'microtask queue'));
    byId('task-title').replaceChildren(isNode ? 'Phases ' : 'Task queues ', make('small', '',
      isNode ? 'libuv goes round these six in turn' : 'one task runs at a time'));
    if (!isNode) return byId('tasks').replaceChildren(...names.map((name) => list(name)));
    // Ticks and microtasks run inside the phase of the callback before them.
    /** @type {Job | undefined} */
    let last;
    for (const job of jobs) {
      const isPhase = job.hasRun && job.queue !== 'microtask' && job.queue !== 'next tick';
      if (isPhase && job.left <= now && job.left > (last?.left ?? -1)) last = job;
    }
    byId('tasks').replaceChildren(...NODE_PHASES.map((name, index) => (
      list(name, `${index + 1}. ${name}`, Boolean(running) && last?.queue === name, index === 2 ? "libuv's own" : 'empty'))));
  }

  /** @param {Job[]} jobs @param {boolean} isNode @param {boolean} isWorker @param {number} now */
  #showWaiting(jobs, isNode, isWorker, now) {
    const held = jobs.filter((job) => job.held <= now && now < Math.min(job.queued, job.left));
    const holders = {
      timer: isNode ? "libuv's timers" : isWorker ? "The worker's timers" : 'Timer thread',
      io: isNode ? "libuv's files and sockets" : 'HTTP thread',
      ...(!isNode && { listener: 'Event listeners' }),
      promise: 'For a promise to settle',
    };
    byId('waiting').replaceChildren(...Object.entries(holders).map(([holder, title]) => (
      jobList(title, held.filter((job) => job.holder === holder), (job) => job.held === now, { whenEmpty: 'nothing', showsDelay: true }))));
  }

  /** @param {Step} step */
  #showConsole(step) {
    const count = countUpTo(report.console, (line) => line.step, step.index);
    const skipped = Math.max(0, count - MAX_CONSOLE_LINES);
    const box = byId('console');
    box.replaceChildren(
      ...(skipped > 0 ? [make('li', 'empty', `${skipped} earlier lines`)] : []),
      ...report.console.slice(skipped, count).map((line) => make('li',
        [line.step === step.index && 'fresh', report.steps[line.step].kind === 'error' && 'error'].filter(Boolean).join(' '),
        line.text)));
    box.scrollTop = box.scrollHeight;
  }
}
