// The JSON that report_page.cc writes, and what elements.js unpacks it into. Things name each other by index, with -1
// for none. In a row, a TextIndex points into `texts`, and times are in microseconds.

type TextIndex = number;

interface PackedReport {
  title: string;
  texts: string[];
  scripts: { name: string, text: string, firstLine: number }[];
  processes: { name: string, pid: number, ended: number }[];
  lanes: { process: number, thread: string }[];
  loops: { name: string, lane: number, isNode: boolean }[];
  stacks: [script: number, line: number, name: TextIndex][][];
  jobs: [loop: number, queue: TextIndex, label: TextIndex, script: number, line: number, holder: TextIndex, delay: number,
    order: number, hasRun: number, held: number, queued: number, left: number, ended: number][];
  messages: [name: TextIndex, from: number, to: number, travel: number, fields: [TextIndex, TextIndex][]][];
  steps: [kind: TextIndex, sentence: TextIndex, time: number, lane: number, loop: number, stack: number, message: number,
    name: TextIndex, drawsFrame: number][];
  console: [step: number, text: TextIndex][];
}

interface StackFrame { script: number, line: number, name: string }

/** Its last four members are the steps at which it moves on, and Infinity if it never does. */
interface Job {
  loop: number, queue: string, label: string, line: number, holder: string, delayMs: number, order: number,
  hasRun: boolean, held: number, queued: number, left: number, ended: number,
}

interface Message { name: string, from: number, to: number, travelMs: number, fields: string[][] }

interface Step {
  index: number, kind: string, sentence: string, timeMs: number, lane: number, loop: number, stack: StackFrame[],
  message: Message | undefined, name: string, drawsFrame: boolean,
}

interface View {
  /** The steps that this view goes through. */
  steps: Step[];
  show(step: Step): void;
}
