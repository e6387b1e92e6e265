const reader = new FileReader();
for (const type of ['loadstart', 'load', 'loadend']) {
  reader.addEventListener(type, () => { console.log(type, reader.readyState); queueMicrotask(() => console.log('microtask of', type)); });
}
reader.onloadend = async () => {
  for await (const chunk of new Blob([reader.result]).stream().pipeThrough(new TextDecoderStream())) console.log(chunk);
};
reader.readAsText(new Blob(['text']));
console.log('script', reader.readyState);

// Prints:
//   script 1
//   loadstart 1
//   microtask of loadstart
//   load 2
//   microtask of load
//   loadend 2
//   microtask of loadend
//   text
