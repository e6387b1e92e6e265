customElements.whenDefined('x-a').then(() => console.log('defined'));
document.body.innerHTML = '<x-a n=1></x-a>';
new MutationObserver((records) => console.log('observer', records.length)).observe(document.body, { subtree: true, attributes: true });
scheduler.postTask(() => console.log('visible'));
scheduler.postTask(() => {
  customElements.define('x-a', class extends HTMLElement {
    static observedAttributes = ['n'];
    constructor() { super(); console.log('constructor'); queueMicrotask(() => console.log('microtask')); }
    attributeChangedCallback(name, old, value) { console.log('attribute', old, value); }
    connectedCallback() { console.log('connected'); this.setAttribute('n', 2); console.log('connected ends'); }
  });
  return 'result';
}, { priority: 'user-blocking' }).then(console.log);

// Prints:
//   constructor
//   attribute null 1
//   connected
//   attribute 1 2
//   connected ends
//   defined
//   microtask
//   observer 1
//   result
//   visible
