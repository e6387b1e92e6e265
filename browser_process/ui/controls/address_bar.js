'use strict';

const addressBar = (() => {
  const field = fieldById('address');
  const list = byId('suggestions');
  let address = '';
  /** @type {WindowState['security']} */
  let security = 'none';
  let tab = 0;
  /** @type {string | null} What the user has typed over the address. */
  let typed = null;
  /** @type {string[]} What Enter opens for each row of the list. */
  let choices = [];
  let chosen = 0;
  let selectsOnClick = false;

  /** @param {number} index */
  function choose(index) {
    chosen = index;
    [...list.children].forEach((row, at) => setAttribute(row, 'aria-selected', String(at === index)));
  }

  function closeList() {
    choices = [];
    showPopup(list, false);
  }

  /** @param {WindowState['security']} shown */
  function showSecurity(shown) {
    for (const id of ['secure', 'insecure']) byId(id).hidden = id !== shown;
  }

  function showAddress() {
    typed = null;
    showSecurity(security);
    closeList();
    if (field.value === address) return;
    field.value = address;
    // The start shows, since that has the host.
    field.setSelectionRange(0, document.activeElement === field ? address.length : 0, 'backward');
  }

  /** @param {string} text @param {boolean} inNewTab */
  function open(text, inNewTab) {
    if (text.trim()) send({ command: 'open', text, inNewTab });
  }

  field.addEventListener('input', () => {
    typed = field.value;
    // These are about the page, not about what is being typed.
    showSecurity('none');
    choose(0);
    typed.trim() ? send({ command: 'suggest', text: typed }) : closeList();
  });
  field.addEventListener('keydown', (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === 'Enter') {
      open(field.value, event.altKey);
    } else if (event.key === 'Escape') {
      typed === null ? send({ command: 'focus-page' }) : showAddress();
    } else if (step && choices.length) {
      choose((chosen + step + choices.length) % choices.length);
      field.value = chosen ? choices[chosen] : (typed ?? '');
    } else {
      return;
    }
    event.preventDefault();
  });
  field.addEventListener('mousedown', () => (selectsOnClick = document.activeElement !== field));
  field.addEventListener('click', () => selectsOnClick && field.selectionStart === field.selectionEnd && field.select());
  field.addEventListener('blur', () => {
    showAddress();
    field.setSelectionRange(0, 0);
  });

  return {
    /** @param {WindowState} state */
    show(state) {
      ({ address, security } = state);
      if (typed === null || tab !== state.active) showAddress();
      tab = state.active;
    },

    focus() {
      field.focus();
      field.select();
    },

    /** @param {NonNullable<ControlsMessage['suggestions']>} suggestions */
    suggest({ text, isSearch, places }) {
      if (text !== typed) return;
      const rows = [{ title: text, url: isSearch ? 'Search the web' : 'Go to this address' }, ...places];
      choices = [text, ...places.map(({ url }) => url)];
      list.replaceChildren(...rows.map(({ title, url }, at) =>
        make('div', { onclick: () => open(choices[at], false) }, make('span', {}, title || url), make('span', {}, url))));
      choose(0);
      showPopup(list, true);
    },
  };
})();
