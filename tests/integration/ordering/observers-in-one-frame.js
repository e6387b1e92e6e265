const box = document.body.appendChild(document.createElement('div'));
requestAnimationFrame(() => {
  console.log('frame');
  new IntersectionObserver(([entry], observer) => { console.log('intersection', entry.isIntersecting); observer.disconnect(); }).observe(box);
  new ResizeObserver(([entry], observer) => {
    console.log('resize', entry.contentRect.height);
    queueMicrotask(() => console.log('microtask of resize'));
    observer.disconnect();
  }).observe(box);
  box.style.height = '10px';
  queueMicrotask(() => console.log('microtask of the frame'));
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
});

// Prints:
//   frame
//   microtask of the frame
//   resize 10
//   microtask of resize
//   intersection true
//   background
