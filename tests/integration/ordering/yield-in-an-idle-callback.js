requestIdleCallback(async () => {
  console.log('idle');
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  scheduler.postTask(() => console.log('visible'));
  await scheduler.yield();
  console.log('continuation');
});

// Prints:
//   idle
//   visible
//   continuation
//   background
