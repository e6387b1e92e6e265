// The DOM, selectors and forms, from page script.
const { article, form, table } = require('../harness/content.cjs');

exports.script = {
  'selectors': {
    size: 200, markup: article,
    run: () => range(10).map(() => ['.p3 > p a', 'li:nth-child(2)', '[data-rank="1"]', 'section:has(a[href$="7"]) h2',
      'h2 + p em, ul li:last-child', ':not(.part) > li'].map((selector) => document.querySelectorAll(selector).length)),
  },
  'selectors-in-elements': {
    size: 500, markup: article,
    run: () => [...document.querySelectorAll('li')].filter((item) =>
      item.closest('.part').querySelector('a[href]').matches('.p1 a, .p2 a') && document.getElementById('s1')).length,
  },
  'walk-the-tree': {
    size: 500, markup: article,
    run: () => {
      const sizeOf = (node) => {
        let sum = node.nodeType === 3 ? node.data.length : node.nodeName.length;
        for (let child = node.firstChild; child; child = child.nextSibling) sum += sizeOf(child);
        return sum;
      };
      return range(5).map(() => sizeOf(document.body));
    },
  },
  'attributes-and-classes': {
    size: 300, markup: article,
    run: () => range(5).map((turn) => [...document.querySelectorAll('li')].filter((item, i) => {
      item.setAttribute('title', `item ${i}`);
      item.dataset.turn = turn;
      return item.classList.toggle('on') && item.getAttribute('data-rank') === '1';
    }).length),
  },
  'inline-styles': {
    size: 200, markup: article,
    run: () => range(5).map((turn) => [...document.querySelectorAll('li')].map(({ style }, i) => {
      style.width = `${100 + i % 50 + turn}px`;
      style.color = `rgb(${turn}, ${i % 256}, 0)`;
      style.transform = `translateX(${turn}px)`;
      return style.width;
    }).at(-1)),
  },
  'computed-styles': {
    size: 200, markup: article,
    run: () => [...document.querySelectorAll('section *')].map((element) => {
      const style = getComputedStyle(element);
      return style.display + style.fontSize + style.getPropertyValue('color') + style.visibility;
    }).join().length,
  },
  'create-elements': {
    size: 5000,
    run: (n) => {
      const menu = document.createElement('nav');
      for (let i = 0; i < n; i++) {
        const link = add('a', menu);
        link.className = `link level${i % 4}`;
        link.setAttribute('aria-posinset', i);
        link.textContent = 'Chapter';
      }
      return menu.querySelectorAll('.level2').length;
    },
  },
  'clone-and-move': {
    size: 1000, markup: () => `<template>${article(1)}</template><main></main>`,
    run: (n) => {
      const [{ content }, main] = document.querySelectorAll('template, main');
      for (let i = 0; i < n; i++) main.append(content.cloneNode(true));
      for (let i = 0; i < n; i++) main.prepend(main.lastChild);
      const count = main.childElementCount;
      main.replaceChildren();
      return count;
    },
  },
  'small-markup': {
    size: 1000,
    run: (n) => {
      for (let i = 0; i < n; i++) add('div').innerHTML = `<b class=name>Item ${i}</b> <a href="/item/${i}">open</a>`;
      return document.body.textContent.length;
    },
  },
  'inner-text': { size: 200, markup: (n) => article(n) + table(n), run: () => document.body.innerText.split(/\s+/).length },
  'custom-elements': {
    size: 500,
    run: (n) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(':host { display: block; height: 20px } b { color: teal }');
      customElements.define('x-row', class extends HTMLElement {
        connectedCallback() {
          this.attachShadow({ mode: 'open' }).innerHTML = '<b><slot></slot></b>';
          this.shadowRoot.adoptedStyleSheets = [sheet];
        }
      });
      for (let i = 0; i < n; i++) add('x-row').append(`row ${i}`);
      return document.body.offsetHeight;
    },
  },
  'mutation-observer': {
    size: 3000,
    run: (n) => new Promise((resolve) => {
      new MutationObserver((records) => resolve(records.filter((record) => record.addedNodes.length).length))
        .observe(document.body, { subtree: true, childList: true, attributes: true });
      for (let i = 0; i < n; i++) add('p').id = i;
    }),
  },
  'forms': {
    size: 200, markup: form,
    run: () => {
      const [{ elements }] = document.forms;
      for (let i = 0; i < elements.length; i++) {
        if (elements[i].type === 'checkbox') elements[i].click();
        else elements[i].value = elements[i].labels.length;
      }
      return [document.forms[0].checkValidity(), [...new FormData(document.forms[0])].length, document.body.offsetHeight > 0];
    },
  },
};
