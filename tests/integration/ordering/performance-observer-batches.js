new PerformanceObserver((list, observer) => {
  console.log('entries', list.getEntries().map(({ name }) => name).join());
  observer.disconnect();
}).observe({ entryTypes: ['mark'] });
performance.mark('script');
queueMicrotask(() => performance.mark('microtask'));
scheduler.postTask(() => { performance.mark('urgent'); console.log('urgent'); }, { priority: 'user-blocking' });

// Prints:
//   urgent
//   entries script,microtask,urgent
