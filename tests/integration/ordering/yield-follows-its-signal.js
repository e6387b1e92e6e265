const controller = new TaskController({ priority: 'user-blocking' });
scheduler.postTask(async () => {
  scheduler.postTask(() => console.log('visible 1'));
  await scheduler.yield();
  console.log('still urgent');
  const turn = scheduler.yield();
  controller.setPriority('background');
  await turn;
  console.log('now in the background');
  scheduler.postTask(() => controller.abort('stop'));
  await scheduler.yield().catch((reason) => console.log('yield', reason));
}, { signal: controller.signal }).then(() => console.log('done'));

// Prints:
//   still urgent
//   visible 1
//   now in the background
//   yield stop
//   done
