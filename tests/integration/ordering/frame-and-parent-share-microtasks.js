const child = document.body.appendChild(document.createElement('iframe')).contentWindow;
child.onmessage = ({ data }) => { console.log('child gets', data); child.queueMicrotask(() => console.log('microtask', data)); };
child.postMessage(1, '*');
child.postMessage(2, '*');
child.queueMicrotask(() => console.log('child microtask'));
queueMicrotask(() => console.log('parent microtask'));
child.scheduler.postTask(() => console.log('child background'), { priority: 'background' });
scheduler.postTask(() => console.log('parent blocking'), { priority: 'user-blocking' });

// Prints:
//   child microtask
//   parent microtask
//   parent blocking
//   child gets 1
//   microtask 1
//   child gets 2
//   microtask 2
//   child background
