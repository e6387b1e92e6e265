'use strict';

const tabStrip = (() => {
  const strip = byId('tabs');
  /** @type {TabState[]} */
  let tabs = [];
  let spinTimer = 0;
  let dragged = 0;

  /** @param {TabState} tab */
  function makeTab({ id }) {
    const template = /** @type {HTMLTemplateElement} */ (byId('tab'));
    const element = /** @type {HTMLElement} */ (document.importNode(template.content.children[0], true));
    const close = () => send({ command: 'close-tab', tab: id });
    element.querySelector('button')?.addEventListener('click', close);
    element.addEventListener('auxclick', ({ button }) => button === 1 && close());
    element.addEventListener('mousedown', ({ button, target }) => {
      if (button !== 0 || /** @type {Element} */ (target).closest('button')) return;
      dragged = id;
      send({ command: 'select-tab', tab: id });
    });
    element.addEventListener('mousemove', ({ buttons }) => {
      if (!buttons) dragged = 0;
      if (dragged && dragged !== id) send({ command: 'move-tab', tab: dragged, index: tabs.findIndex((tab) => tab.id === id) });
    });
    return element;
  }

  /** @param {HTMLElement} element @param {TabState} tab */
  function showSign(element, { isLoading, isCrashed }) {
    setAttribute(element, 'data-sign', isLoading ? 'loading' : isCrashed ? 'crashed' : element.dataset.icon || 'blank');
  }

  // In steps, since a smooth turn would have the whole window composited 60 times a second while a page needs the CPU.
  function spin() {
    const spinners = /** @type {NodeListOf<SVGElement>} */ (strip.querySelectorAll('[data-sign=loading] > .spinner'));
    for (const spinner of spinners) spinner.style.transform = `rotate(${Math.round(performance.now() / 3) % 360}deg)`;
    spinTimer = spinners.length && setTimeout(spin, 80);
  }

  addEventListener('mouseup', () => (dragged = 0));
  byId('strip').addEventListener('dblclick', ({ target }) => target === byId('strip') && send({ command: 'new-tab' }));

  return {
    /** @param {WindowState} state */
    show(state) {
      tabs = state.tabs;
      showList(strip, tabs, ({ id }) => id, makeTab, (element, tab) => {
        setText(/** @type {Element} */ (element.querySelector('span')), tab.title);
        setAttribute(element, 'aria-selected', String(tab.id === state.active));
        showSign(element, tab);
      });
      if (!spinTimer) spin();
    },

    /** @param {TabIcon} icon */
    showIcon({ tab, width, height, pixels }) {
      const index = tabs.findIndex(({ id }) => id === tab);
      if (index < 0) return;
      const element = /** @type {HTMLElement} */ (strip.children[index]);
      element.dataset.icon = pixels && 'icon';
      showSign(element, tabs[index]);
      if (!pixels) return;
      const bytes = atob(pixels);
      const image = new ImageData(width, height);
      for (let at = 0; at < bytes.length; at += 4) {
        const alpha = (image.data[at + 3] = bytes.charCodeAt(at + 3));
        for (let channel = 0; channel < 3; channel++) image.data[at + channel] = (bytes.charCodeAt(at + 2 - channel) * 255) / alpha;
      }
      const canvas = Object.assign(/** @type {HTMLCanvasElement} */ (element.querySelector('canvas')), { width, height });
      canvas.getContext('2d')?.putImageData(image, 0, 0);
    },
  };
})();
