let late;
onunhandledrejection = (event) => {
  event.preventDefault();
  console.log('unhandled', event.reason);
  if (event.reason === 'late') scheduler.postTask(() => late.catch(() => console.log('caught')), { priority: 'background' });
};
onrejectionhandled = (event) => console.log('handled', event.reason);
scheduler.postTask(() => {
  late = Promise.reject('late');
  const early = Promise.reject('early');
  scheduler.postTask(() => early.catch(() => console.log('caught in time')), { priority: 'user-blocking' });
});

// Prints:
//   caught in time
//   unhandled late
//   caught
//   handled late
