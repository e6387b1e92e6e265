// Served in place of the checkout's file: asks the runner for what a page cannot do by itself, such as real input.
(() => {
  function ask(action, parameters = {}) {
    // A frame or a popup of the same origin goes through the test's own window.
    const page = (top.opener ?? window).top;
    return new Promise((resolve, reject) => {
      const id = (page.wptAnswers ??= []).push({ resolve, reject }) - 1;
      page.wptRunner(JSON.stringify({ id, action, parameters }));
    });
  }

  function inViewport(view, { x, y }) {
    for (; view.frameElement; view = view.parent) {
      const frame = view.frameElement;
      const { left, top } = frame.getBoundingClientRect();
      x += left + frame.clientLeft;
      y += top + frame.clientTop;
    }
    return { x, y };
  }

  function centerOf(element) {
    const { left, top, right, bottom } = element.getClientRects()[0];
    const view = element.ownerDocument.defaultView;
    const x = (Math.max(left, 0) + Math.min(right, view.innerWidth)) / 2;
    const y = (Math.max(top, 0) + Math.min(bottom, view.innerHeight)) / 2;
    return inViewport(view, { x: Math.floor(x), y: Math.floor(y) });
  }

  function withoutElement({ origin, ...action }) {
    if (!origin?.nodeType) return { origin, ...action };
    const { x, y } = centerOf(origin);
    return { ...action, x: x + action.x, y: y + action.y };
  }

  Object.assign(window.test_driver_internal, {
    in_automation: true,
    click: (element) => ask('click', centerOf(element)),
    send_keys(element, keys) {
      element.focus();
      return ask('sendKeys', { keys });
    },
    action_sequence: (sources) =>
      ask('perform', { sources: sources.map((source) => ({ ...source, actions: source.actions.map(withoutElement) })) }),
    delete_all_cookies: () => ask('deleteCookies'),
    get_all_cookies: () => ask('getCookies', { url: location.href }),
    get_named_cookie: async (name) =>
      (await ask('getCookies', { url: location.href })).find((cookie) => cookie.name === name),
    set_permission: ({ descriptor, state }) => ask('setPermission', { descriptor, state }),
  });
})();
