// Carries out what resources/testdriver-vendor.js asks for. https://w3c.github.io/webdriver/#actions
import { setTimeout as sleep } from 'node:timers/promises';

// WebDriver's private-use characters, as [key, Windows key code].
const KEYS = {
  '\uE003': ['Backspace', 8], '\uE004': ['Tab', 9], '\uE006': ['Enter', 13], '\uE007': ['Enter', 13], '\n': ['Enter', 13],
  '\uE008': ['Shift', 16], '\uE009': ['Control', 17], '\uE00A': ['Alt', 18], '\uE00C': ['Escape', 27],
  '\uE00D': [' ', 32], '\uE00E': ['PageUp', 33], '\uE00F': ['PageDown', 34], '\uE010': ['End', 35],
  '\uE011': ['Home', 36], '\uE012': ['ArrowLeft', 37], '\uE013': ['ArrowUp', 38], '\uE014': ['ArrowRight', 39],
  '\uE015': ['ArrowDown', 40], '\uE017': ['Delete', 46], '\uE03D': ['Meta', 91], '\uE050': ['Shift', 16],
};
const MODIFIERS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const BUTTONS = [['left', 1], ['middle', 4], ['right', 2], ['back', 8], ['forward', 16]];

export class TestDriver {
  #tab;
  #modifiers = 0;
  #buttons = 0;
  #position = { x: 0, y: 0 };
  #clickCount = 0;

  constructor(tab) {
    this.#tab = tab;
  }

  #key(character, down) {
    const [key, windowsVirtualKeyCode] = KEYS[character] ?? [character, character.toUpperCase().charCodeAt(0)];
    const bit = MODIFIERS[key] ?? 0;
    this.#modifiers = down ? this.#modifiers | bit : this.#modifiers & ~bit;
    const typed = down && (this.#modifiers & ~MODIFIERS.Shift) === 0;
    const text = key === 'Enter' ? '\r' : [...key].length === 1 ? key : undefined;
    const code = key === ' ' ? 'Space' : bit ? `${key}Left` : key.length === 1 ? `Key${key.toUpperCase()}` : key;
    return this.#tab.send('Input.dispatchKeyEvent', {
      type: down ? 'keyDown' : 'keyUp', key, code, windowsVirtualKeyCode, modifiers: this.#modifiers,
      text: typed ? text : undefined,
    });
  }

  #mouse(type, parameters) {
    return this.#tab.send('Input.dispatchMouseEvent',
                          { type, ...this.#position, buttons: this.#buttons, modifiers: this.#modifiers, ...parameters });
  }

  #touch(type) {
    return this.#tab.send('Input.dispatchTouchEvent', { type, touchPoints: type === 'touchEnd' ? [] : [this.#position] });
  }

  #act({ type, value, x, y, origin, button = 0, duration = 0, deltaX, deltaY }, isTouch) {
    switch (type) {
      case 'keyDown':
      case 'keyUp':
        return this.#key(value, type === 'keyDown');
      case 'pointerMove':
        this.#position = origin === 'pointer' ? { x: this.#position.x + x, y: this.#position.y + y } : { x, y };
        this.#clickCount = 0;
        if (isTouch) return this.#buttons && this.#touch('touchMove');
        return this.#mouse('mouseMoved', { button: this.#buttons & 1 ? 'left' : 'none' });
      case 'pointerDown':
        this.#buttons |= BUTTONS[button][1];
        if (isTouch) return this.#touch('touchStart');
        return this.#mouse('mousePressed', { button: BUTTONS[button][0], clickCount: ++this.#clickCount });
      case 'pointerUp':
        this.#buttons &= ~BUTTONS[button][1];
        if (isTouch) return this.#touch('touchEnd');
        return this.#mouse('mouseReleased', { button: BUTTONS[button][0], clickCount: this.#clickCount });
      case 'scroll':
        return this.#mouse('mouseWheel', { x, y, deltaX, deltaY });
      default:
        return duration && sleep(duration);
    }
  }

  async perform({ sources }) {
    for (let tick = 0; sources.some(({ actions }) => tick < actions.length); ++tick) {
      for (const { actions, parameters } of sources) {
        if (actions[tick]) await this.#act(actions[tick], parameters?.pointerType === 'touch');
      }
    }
  }

  click({ x, y }) {
    const actions = [{ type: 'pointerMove', x, y }, { type: 'pointerDown' }, { type: 'pointerUp' }];
    return this.perform({ sources: [{ actions }] });
  }

  // A modifier stays down until the end.
  async sendKeys({ keys }) {
    const held = [];
    for (const character of keys) {
      await this.#key(character, true);
      if (MODIFIERS[KEYS[character]?.[0]]) held.push(character);
      else await this.#key(character, false);
    }
    for (const character of held) await this.#key(character, false);
  }

  async deleteCookies() {
    await this.#tab.browser.send('Storage.clearCookies', { browserContextId: this.#tab.browserContextId });
  }

  async getCookies({ url }) {
    const { cookies } = await this.#tab.send('Network.getCookies', { urls: [url] });
    return cookies.map((cookie) => ({ ...cookie, expiry: cookie.session ? undefined : Math.floor(cookie.expires) }));
  }

  async setPermission({ descriptor, state }) {
    const { browser, browserContextId } = this.#tab;
    await browser.send('Browser.setPermission', { permission: descriptor, setting: state, browserContextId });
  }
}
