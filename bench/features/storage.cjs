// Web storage, cookies and IndexedDB, from page script, in a profile on disk.
const openDatabase = async () => {
  const opening = indexedDB.open('bench');
  opening.onupgradeneeded = () => opening.result.createObjectStore('people', { keyPath: 'id' }).createIndex('age', 'age');
  await next(opening, 'success');
  return async (mode, work) => {
    const transaction = opening.result.transaction('people', mode);
    work(transaction.objectStore('people'));
    await next(transaction, 'complete');
  };
};

exports.script = {
  'local-storage': {
    size: 1000,
    run: (n) => {
      for (let i = 0; i < n; i++) localStorage.setItem(`key ${i}`, `value ${i}`.repeat(5));
      return range(n).reduce((sum, i) => sum + localStorage.getItem(`key ${i}`).length, 0);
    },
  },
  'cookies': {
    size: 100,
    run: (n) => range(n).reduce((sum, i) => (document.cookie = `c${i % 40}=${i}; max-age=600`, sum + document.cookie.length), 0),
  },
  'indexed-db-bulk': {
    size: 1000, prepare: openDatabase,
    run: async (n, transact) => {
      let sum = 0;
      await transact('readwrite', (store) => range(n).forEach((id) => store.put({ id, age: id % 90, text: 'x'.repeat(100) })));
      await transact('readonly', (store) => range(n).forEach((id) => store.get(id).onsuccess = ({ target }) => sum += target.result.age));
      await transact('readonly', (store) => store.index('age').openCursor().onsuccess = ({ target }) => {
        sum += target.result?.value.age ?? 0;
        target.result?.continue();
      });
      return sum;
    },
  },
  'indexed-db-transactions': {
    size: 50, prepare: openDatabase,
    run: async (n, transact) => {
      let sum = 0;
      for (let id = 0; id < n; id++) {
        await transact('readwrite', (store) => store.put({ id, age: id % 90 }));
        await transact('readonly', (store) => store.get(id).onsuccess = ({ target }) => sum += target.result.age);
      }
      return sum;
    },
  },
};
