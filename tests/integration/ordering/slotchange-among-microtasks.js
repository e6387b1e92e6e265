const host = document.body.appendChild(document.createElement('div'));
const root = host.attachShadow({ mode: 'open' });
root.innerHTML = '<slot></slot>';
root.addEventListener('slotchange', () => { console.log('slotchange'); queueMicrotask(() => console.log('from slotchange')); });
new MutationObserver(() => { console.log('observer'); queueMicrotask(() => console.log('from observer')); }).observe(host, { childList: true });
(async () => {
  await scheduler.yield();
  Promise.resolve().then(() => console.log('before'));
  host.append('text');
  Promise.resolve().then(() => console.log('after'));
})();

// Prints:
//   before
//   observer
//   slotchange
//   after
//   from observer
//   from slotchange
