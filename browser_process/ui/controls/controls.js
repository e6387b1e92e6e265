// The browser sends its whole state after each change, and this shows it. What the user does goes back as a command.
'use strict';

/**
 * While a popup is open, the browser sends the mouse here even when it is over the page.
 * @param {HTMLElement} popup
 * @param {boolean} isOpen
 */
function showPopup(popup, isOpen) {
  if (popup.hidden === !isOpen) return;
  popup.hidden = !isOpen;
  send({ command: 'menu', isOpen: document.querySelector('.popup:not([hidden])') !== null });
}

const promptBox = (() => {
  /** @type {Prompt | null} */
  let shown = null;

  /** The title, the text, and the two buttons. @param {Prompt} prompt */
  function wordsFor(prompt) {
    switch (prompt.kind) {
      case 'crash':
        return ['This tab has crashed',
          `The page is gone because ${prompt.text}. Other renderers, and the tabs in them, are unharmed.`, 'Reload', ''];
      case 'hang':
        return ['Page unresponsive', `${prompt.source} is running a script that does not end.`, 'Wait', 'Stop the script'];
      case 'beforeunload':
        return ['Leave this page?', 'Changes that you have made may not be saved.', 'Leave', 'Stay'];
      default:
        return [`${prompt.source} says`, prompt.text, 'OK', prompt.kind === 'alert' ? '' : 'Cancel'];
    }
  }

  /** @param {boolean} accepts */
  function answer(accepts) {
    if (shown?.kind === 'crash') {
      if (accepts) send({ command: 'reload' });
    } else if (shown?.kind === 'hang') {
      send({ command: accepts ? 'wait' : 'stop-scripts' });
    } else if (shown) {
      send({ command: 'answer', id: shown.id, accepts, text: fieldById('prompt-value').value });
    }
  }

  byId('prompt-yes').addEventListener('click', () => answer(true));
  byId('prompt-no').addEventListener('click', () => answer(false));
  byId('prompt-value').addEventListener('keydown', ({ key }) => key === 'Enter' && answer(true));
  byId('prompt').addEventListener('keydown', (event) => {
    if (event.key === 'Escape') answer(shown?.kind === 'hang');
    if (event.key !== 'Tab') return;
    event.preventDefault();
    const stops = ['prompt-value', 'prompt-no', 'prompt-yes'].map(byId).filter(({ hidden }) => !hidden);
    const at = stops.findIndex((stop) => stop === event.target);
    stops.at((at + (event.shiftKey ? -1 : 1)) % stops.length)?.focus();
  });

  function focus() {
    if (shown?.kind === 'prompt') fieldById('prompt-value').select();
    if (shown) byId(shown.kind === 'prompt' ? 'prompt-value' : 'prompt-yes').focus();
  }

  return {
    focus,

    /** @param {Prompt | null} prompt */
    show(prompt) {
      if (JSON.stringify(prompt) === JSON.stringify(shown)) return;
      shown = prompt;
      byId('cover').hidden = !prompt;
      if (!prompt) return;
      byId('cover').className = prompt.kind;
      const words = wordsFor(prompt);
      ['title', 'text', 'yes', 'no'].forEach((part, at) => setText(byId(`prompt-${part}`), words[at]));
      byId('prompt-no').hidden = !words[3];
      byId('prompt-value').hidden = prompt.kind !== 'prompt';
      fieldById('prompt-value').value = prompt.kind === 'prompt' ? prompt.value : '';
      // A page must not take the keys from somebody who is typing an address.
      if (!document.activeElement?.closest('.field')) focus();
    },
  };
})();

const findBar = (() => {
  const field = fieldById('find');

  /** @param {number} step */
  const find = (step) => send({ command: 'find', text: field.value, step });

  function close() {
    byId('finder').hidden = true;
    send({ command: 'focus-page' });
  }

  field.addEventListener('input', () => find(0));
  field.addEventListener('keydown', ({ key, shiftKey }) => {
    if (key === 'Enter') find(shiftKey ? -1 : 1);
    if (key === 'Escape') close();
  });
  byId('find-previous').addEventListener('click', () => find(-1));
  byId('find-next').addEventListener('click', () => find(1));
  byId('find-close').addEventListener('click', close);

  return {
    focus() {
      byId('finder').hidden = false;
      setText(byId('found'), '');
      field.focus();
      field.select();
    },
  };
})();

/** @param {WindowState} state */
function showState(state) {
  const isLoading = state.tabs.some(({ id, isLoading }) => id === state.active && isLoading);
  setAttribute(byId('bars'), 'style', `height: ${state.toolbarHeight}px`);
  tabStrip.show(state);
  addressBar.show(state);
  promptBox.show(state.prompt);
  byId('back').toggleAttribute('disabled', !state.canGoBack);
  byId('forward').toggleAttribute('disabled', !state.canGoForward);
  byId('reload').hidden = isLoading;
  byId('stop').hidden = !isLoading;
  byId('star').hidden = !state.canBookmark;
  setAttribute(byId('star'), 'aria-pressed', String(state.isBookmarked));
  byId('zoom').hidden = state.zoom === 1;
  setText(byId('zoom'), `${Math.round(state.zoom * 100)}%`);
  byId('status').hidden = !state.status;
  setText(byId('status'), state.status);
  byId('download').hidden = !state.download;
  setText(byId('download-name'), state.download?.name ?? '');
  setText(byId('download-progress'), state.download ? formatProgress(state.download) : '');
}

/** @param {NonNullable<ControlsMessage['contextMenu']>} place */
function showContextMenu({ x, y, hasLink }) {
  const menu = byId('context-menu');
  byId('link-items').hidden = !hasLink;
  showPopup(menu, true);
  menu.style.left = `${Math.max(0, Math.min(x + 1, innerWidth - menu.offsetWidth))}px`;
  menu.style.top = `${Math.max(0, Math.min(y + 1, innerHeight - menu.offsetHeight))}px`;
}

function closeMenus() {
  for (const id of ['menu', 'context-menu']) showPopup(byId(id), false);
}

function giveUpFocus() {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  closeMenus();
  promptBox.focus();
}

/** @param {ControlsMessage} message */
function show({ state, icon, focus, suggestions, contextMenu, found }) {
  if (state) showState(state);
  if (icon) tabStrip.showIcon(icon);
  if (focus) ({ address: addressBar.focus, find: findBar.focus, page: giveUpFocus })[focus]();
  if (suggestions) addressBar.suggest(suggestions);
  if (contextMenu) showContextMenu(contextMenu);
  if (found !== undefined) setText(byId('found'), found);
}
listen(show);

// A click on a button leaves the keys where they are, and one in a field takes them.
addEventListener('mousedown', (event) => {
  const target = /** @type {Element} */ (event.target);
  if (!target.closest('.menu, #open-menu')) closeMenus();
  if (target.closest('.field input')) return send({ command: 'take-keys' });
  if (!target.closest('#bars')) send({ command: 'focus-page' });
  if (!target.closest('#prompt-value, #prompt-text')) event.preventDefault();
});

addEventListener('click', (event) => {
  const button = /** @type {Element} */ (event.target).closest('button');
  if (button?.id === 'open-menu') return showPopup(byId('menu'), Boolean(byId('menu').hidden));
  if (!button?.dataset.command) return;
  closeMenus();
  send({ command: button.dataset.command, action: button.dataset.action });
});

send({ command: 'ready' });
