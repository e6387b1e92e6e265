// Unlike the other scripts here, this one runs in the page's renderer, in a world of its own.

/**
 * Selects a match, and says which it is.
 * @param {string} wanted
 * @param {number} step 1 for the next after the selection, -1 for the one before, and 0 to stay if that still matches.
 */
function findInPage(wanted, step) {
  const selection = getSelection();
  if (!selection || !document.body) return '';
  if (!wanted.trim()) return (selection.removeAllRanges(), '');

  // A match may run across elements, so all the text that shows is searched as one string.
  /** @type {{node: Node, start: number}[]} */
  const pieces = [];
  let text = '';
  let from = -1;
  /** @type {Map<Element | null, boolean>} */
  const shows = new Map();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (!shows.has(parent)) shows.set(parent, parent?.checkVisibility({ visibilityProperty: true }) ?? false);
    if (!shows.get(parent)) continue;
    if (node === selection.anchorNode) from = text.length + selection.anchorOffset;
    pieces.push({ node, start: text.length });
    text += node.nodeValue;
  }

  const pattern = wanted.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+');
  const matches = [...text.matchAll(new RegExp(pattern, 'giu'))];
  if (!matches.length) return (selection.removeAllRanges(), 'No matches');
  const index = step < 0
    ? (matches.findLastIndex((match) => match.index < from) + matches.length) % matches.length
    : Math.max(0, matches.findIndex((match) => match.index >= from + step));

  const start = matches[index].index;
  const end = start + matches[index][0].length;
  const first = pieces.findLast((piece) => piece.start <= start) ?? pieces[0];
  const last = pieces.findLast((piece) => piece.start < end) ?? pieces[0];
  selection.setBaseAndExtent(first.node, start - first.start, last.node, end - last.start);
  const box = () => selection.getRangeAt(0).getBoundingClientRect();
  const isInView = () => box().top >= 0 && box().bottom <= innerHeight;
  // The element may be in a scroller of its own, and may also be taller than the viewport.
  if (!isInView()) first.node.parentElement?.scrollIntoView({ block: 'center' });
  if (!isInView()) scrollBy(0, box().top - innerHeight / 2);
  return `${index + 1} of ${matches.length}`;
}
