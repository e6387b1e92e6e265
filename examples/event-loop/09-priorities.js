// A task's priority counts before its age, and idle callbacks wait until there is nothing else to do.

requestIdleCallback(() => console.log('idle'));
scheduler.postTask(() => console.log('background'), { priority: 'background' });
scheduler.postTask(async () => {
  console.log('visible, before yield');
  await scheduler.yield();
  console.log('visible, after yield');
});
scheduler.postTask(() => console.log('another visible'));
scheduler.postTask(() => console.log('blocking'), { priority: 'user-blocking' });

// Prints:
//   blocking
//   visible, before yield
//   visible, after yield
//   another visible
//   background
//   idle
