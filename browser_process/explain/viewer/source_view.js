// The source, with the lines that are on the stack marked.

class SourceView {
  /** A longer file is shown a part at a time. */
  static MAX_LINES = 600;
  static MAX_LINE_LENGTH = 2000;

  #script = -1;
  /** @type {string[]} */
  #lines = [];
  #start = 0;

  /** @param {number} script @param {StackFrame[]} stack */
  show(script, stack) {
    const box = byId('source');
    const source = report.scripts[script];
    if (!source) {
      this.#script = -1;
      byId('source-name').textContent = '';
      return box.replaceChildren(make('span', 'empty', 'No script has run here.'));
    }
    const [current = 0, ...callers] = stack.filter((frame) => frame.script === script).map(({ line }) => line - source.firstLine);
    const isNew = script !== this.#script;
    if (isNew) this.#lines = source.text.trimEnd().split(/\r\n|[\n\r\u2028\u2029]/);
    if (isNew || (stack.length > 0 && (current < this.#start || current >= this.#start + SourceView.MAX_LINES))) {
      this.#script = script;
      this.#start = this.#lines.length > SourceView.MAX_LINES ? Math.max(0, current - SourceView.MAX_LINES / 2) : 0;
      byId('source-name').textContent = source.name;
      box.replaceChildren(...this.#lines.slice(this.#start, this.#start + SourceView.MAX_LINES).map((text, index) => {
        const row = make('div', '', text.length > SourceView.MAX_LINE_LENGTH ? `${text.slice(0, SourceView.MAX_LINE_LENGTH)}…` : text);
        row.dataset.line = String(source.firstLine + this.#start + index);
        return row;
      }));
    }
    for (const marked of box.querySelectorAll('.current, .caller')) marked.className = '';
    for (const line of callers) box.children[line - this.#start]?.classList.add('caller');
    const row = box.children[current - this.#start];
    if (stack.length === 0 || !(row instanceof HTMLElement)) return;
    row.className = 'current';
    reveal(box, row.offsetTop, row.offsetHeight);
  }
}
