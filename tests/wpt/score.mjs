// A file scores its share of the subtests that the reference passes, and a folder the mean of its files.

// The folders that we hold ourselves to, with the least score of each. A test counts for the longest that it is in.
export const TARGETS = Object.fromEntries([
  [95, 'url html/syntax webstorage dom/nodes dom/traversal dom/ranges html/webappapis/timers ' +
       'html/webappapis/microtask-queuing html/webappapis/animation-frames'],
  [85, 'dom/events html/webappapis webmessaging workers xhr cors custom-elements css/css-flexbox css/CSS2'],
  [75, 'fetch/api cookies shadow-dom IndexedDB html/browsers html/semantics/forms html/semantics/scripting-1 ' +
       'css/css-grid css/selectors css/cssom css/css-position css/css-backgrounds'],
].flatMap(([target, folders]) => folders.split(' ').map((folder) => [folder, target])));

export const isFault = (result) => ['CRASH', 'HANG'].includes(result?.status);

// The subtests that only the reference passes, as [name, message].
export function missed(ours, theirs) {
  const passed = new Set(ours.passed);
  const messages = new Map(ours.failed);
  return theirs.passed.filter((name) => !passed.has(name)).map((name) => [name, messages.get(name) ?? 'not run']);
}

// Undefined where the reference passes nothing, since then there is nothing to have a share of.
export function scoreOfFile(ours, theirs) {
  return theirs.passed.length ? 1 - missed(ours, theirs).length / theirs.passed.length : undefined;
}

export function scoreOfFolder(scores) {
  const counted = scores.filter((score) => score !== undefined);
  return { files: counted.length, score: (100 * counted.reduce((sum, score) => sum + score, 0)) / counted.length };
}
