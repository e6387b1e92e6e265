#include <sqlite3.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>

#include "tests/integration/devtools_test.h"
#include "tests/integration/process_tree.h"

namespace bulkhead::testing {

// `open()` gives a database with a store `s`, unless it is given another upgrade.
constexpr const char* kDatabaseHelpers = R"(
  var result = r => new Promise((resolve, reject) => { r.onsuccess = () => resolve(r.result); r.onerror = () => reject(r.error); });
  var end = t => new Promise(resolve => { t.oncomplete = () => resolve('complete'); t.onabort = () => resolve(t.error?.name); });
  var open = (upgrade = db => db.createObjectStore('s'), version = undefined, name = 'db') => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => upgrade(request.result, request.transaction);
    return result(request);
  };
  var reader = db => db.transaction('s').objectStore('s');
  var writer = db => db.transaction('s', 'readwrite').objectStore('s');
  var write = (db, action) => { const store = writer(db); action(store); return end(store.transaction); };
  var walk = async (request, step = cursor => cursor.continue()) => {
    const seen = [];
    for (let cursor; cursor = await result(request); step(cursor)) seen.push(cursor.primaryKey);
    return seen.join('');
  };
)";

class IndexedDbTest : public DevToolsTest {
 protected:
  void SetUp() override { Start({}); }
  void Start(const Arguments& flags) {
    browser_.reset();
    Launch(BrowserPath(), flags);
    Visit("a.test");
  }
  void Visit(const char* host) {
    Page(std::string("<body><script>") + kDatabaseHelpers + "</script>");
    Load(server_.UrlOf("/", host));
  }
  std::string Result(const std::string& body) {
    return TextOf(ValueOf("(async () => { " + body + " })().then(String, e => e.name)"));
  }
};

TEST_F(IndexedDbTest, KeepsValuesInTheOrderOfTheirKeys) {
  EXPECT_EQ(Result(R"(const db = await open(), keys = [[1], Uint8Array.of(1), 'a', new Date(5), 7, -1];
      await write(db, s => keys.forEach((key, i) => s.put({i, file: new File(['hi'], 'n'), map: new Map([[1, 2n]])}, key)));
      const all = await result(reader(db).getAll());
      return [all.map(v => v.i).join(''), await all[0].file.text(), all[0].file.name, all[0].map.get(1),
              await result(reader(db).count(IDBKeyRange.bound(7, 'a', true))), await result(reader(db).get('none'))])"),
            "543210,hi,n,2,2,");
}

TEST_F(IndexedDbTest, GeneratedKeysReachValuesAndIndexes) {
  EXPECT_EQ(Result(R"(const db = await open(db =>
        db.createObjectStore('s', {keyPath: 'a.id', autoIncrement: true}).createIndex('i', ['x', 'a.id']));
      await write(db, s => { s.add({x: 'p'}); s.add({x: 'q', a: {id: 9.5}}); s.add({x: 'r'}); });
      await write(db, s => { s.add({}); s.transaction.abort(); });
      return [await result(writer(db).add({})), JSON.stringify(await result(reader(db).index('i').get(['r', 10])))])"),
            R"(11,{"x":"r","a":{"id":10}})");
}

TEST_F(IndexedDbTest, IndexesAreBuiltKeptUniqueAndWalked) {
  EXPECT_EQ(Result(R"(let db = await open();
      await write(db, s => [['b', 'a', 'a'], ['a'], 'c', 'b'].forEach((tags, n) => s.put({tags, n}, n)));
      db.close();
      db = await open((_, t) => {
        t.objectStore('s').createIndex('tags', 'tags', {multiEntry: true});
        t.objectStore('s').createIndex('n', 'n', {unique: true});
      }, 2);
      const tags = () => reader(db).index('tags'), out = [];
      for (const direction of ['next', 'nextunique', 'prev', 'prevunique']) out.push(await walk(tags().openCursor(null, direction)));
      out.push(await write(db, s => { s.delete(2); s.put({n: 0}, 9); }), await write(db, s => s.put({n: 0, tags: 'z'}, 0)));
      return [out, await result(tags().getAllKeys())])"),
            "01032,002,23010,200,ConstraintError,complete,1,3,2,0");
}

TEST_F(IndexedDbTest, ACursorThatReadsAheadSeesWhatIsWrittenMeanwhile) {
  EXPECT_EQ(Result(R"(const db = await open();
      await write(db, s => { for (let i = 0; i < 9; ++i) s.put(i, i); });
      return walk(writer(db).openCursor(), cursor => {
        if (cursor.key == 2) { cursor.source.delete(3); cursor.source.put(0, 4.5); }
        cursor.advance(cursor.key == 6 ? 2 : 1);
      }))"),
            "01244.5568");
}

TEST_F(IndexedDbTest, TransactionsRunInOrderAndEndWithTheirTask) {
  EXPECT_EQ(Result(R"(const db = await open(), first = writer(db), second = reader(db), out = [];
      const read = result(second.get(1));
      first.put('early', 1).onsuccess = () => first.put('late', 1);
      out.push(await read);
      const idle = writer(db);
      await new Promise(resolve => setTimeout(resolve));
      try { idle.put(1, 1) } catch (error) { out.push(error.name) }
      out.push(await write(db, s => s.put('lost', 1).onsuccess = () => { throw 0 }));
      out.push(await write(db, s => { s.put('lost', 1); s.add(0, 1); s.transaction.commit(); }));
      out.push(await write(db, s => s.add(0, 1).onerror = event => event.preventDefault()));
      return [out, await result(reader(db).get(1))])"),
            "late,TransactionInactiveError,AbortError,ConstraintError,complete,late");
}

TEST_F(IndexedDbTest, AnUpgradeWaitsForOtherProcessesAndCanBeUndone) {
  Result("db = await open(); db.onversionchange = e => told = [e.oldVersion, e.newVersion]");
  const std::string first = session_;
  OpenPage({});
  Visit("a.test");
  EXPECT_EQ(Result(R"(request = indexedDB.open('db', 2); outcome = result(request).catch(e => e.name);
      request.onupgradeneeded = () => { request.result.deleteObjectStore('s'); request.transaction.abort(); };
      return (await new Promise(resolve => request.onblocked = resolve)).type)"),
            "blocked");
  const std::string second = std::exchange(session_, first);
  EXPECT_EQ(Result("return told"), "1,2");
  Visit("b.test");
  EXPECT_EQ(Result("return (await indexedDB.databases()).length"), "0");
  session_ = second;
  EXPECT_EQ(
      Result("const failure = await outcome, db = await open(); return [failure, db.version, ...db.objectStoreNames]"),
      "AbortError,1,s");
}

TEST_F(IndexedDbTest, OnlyAConnectionThatOutlastsItsEventBlocks) {
  EXPECT_EQ(Result(R"(const out = [];
      for (const when of [close => close(), close => setTimeout(close)]) {
        const db = await open(), request = indexedDB.deleteDatabase('db');
        db.onversionchange = () => when(() => db.close());
        request.onblocked = () => out.push('blocked');
        out.push(await result(request) ?? 'deleted');
      }
      return out)"),
            "deleted,blocked,deleted");
}

TEST_F(IndexedDbTest, WorkersShareItAndAnEmbeddedSiteDoesNot) {
  server_.Route("/read.js", HttpReply(std::string(kDatabaseHelpers) + R"(
      const answer = async port => port.postMessage(await result(reader(await open()).get(1)) ?? 'nothing');
      self.document ? answer({postMessage: text => top.postMessage(text, '*')})
          : self.postMessage ? answer(self) : onconnect = event => answer(event.ports[0]);)",
                                      {"Content-Type: text/javascript"}));
  Page("<script src=read.js></script>", "/inner");
  Page("<iframe src=" + server_.UrlOf("/inner") + "></iframe>", "/outer");
  EXPECT_EQ(Result(R"(await write(await open(), s => s.put('kept', 1));
      const hear = target => new Promise(resolve => target.onmessage = event => resolve(event.data));
      const out = [await hear(new Worker('read.js')), await hear(new SharedWorker('read.js').port)];
      document.body.innerHTML = '<iframe src=)" +
                   server_.UrlOf("/outer", "b.test") + R"(></iframe>';
      return [out, await hear(window)])"),
            "kept,kept,nothing");
}

TEST_F(IndexedDbTest, AScriptThatIsTerminatedCommitsNothing) {
  Call("Runtime.enable");
  Result("db = await open(); setTimeout(() => { writer(db).put('half', 1); console.log('stuck'); for (;;); })");
  Event("Runtime.consoleAPICalled");
  Call("Runtime.terminateExecution");
  EXPECT_EQ(Result(R"(const worker = new Worker(URL.createObjectURL(new Blob([`indexedDB.open('db').onsuccess = event =>
        event.target.result.transaction('s', 'readwrite').objectStore('s').put('half', 2).onsuccess = () => {
          postMessage('stuck');
          for (;;);
        }`])));
      await new Promise(resolve => worker.onmessage = resolve);
      worker.terminate();
      return result(reader(db).count()))"),
            "0");
}

TEST_F(IndexedDbTest, PastTheQuotaATransactionAbortsAndLosesNothingElse) {
  Call("Storage.overrideQuotaForOrigin", {{"origin", server_.UrlOf("/")}, {"quotaSize", 1'000'000}});
  EXPECT_EQ(Result(R"(const db = await open(), big = new Uint8Array(600_000);
      return [await write(db, s => s.put(big, 1)), await write(db, s => { s.put(0, 2); s.put(big, 3); }),
              await result(reader(db).getAllKeys()), await write(db, s => s.clear()), await write(db, s => s.put(big, 3))])"),
            "complete,QuotaExceededError,1,complete,complete");
}

TEST_F(IndexedDbTest, ManyLargeResultsAllArrive) {
  EXPECT_EQ(Result(R"(const db = await open();
      await write(db, s => s.put(new Uint8Array(1e6), 1));
      const store = reader(db), all = await Promise.all(Array.from({length: 30}, () => result(store.get(1))));
      return all.reduce((sum, value) => sum + value.length, 0))"),
            "30000000");
}

class IndexedDbOnDiskTest : public IndexedDbTest {
 protected:
  void SetUp() override { Restart(); }
  void Restart() { Start({"--user-data-dir=" + folder_.PathOf("profile")}); }
  std::vector<std::filesystem::path> Files() const {
    std::vector<std::filesystem::path> files;
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_.PathOf("profile/indexeddb"), absent))
      files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
  }
  // One transaction completes. The next has written more than SQLite keeps in memory, and never ends.
  void WriteOneAndAHalf() {
    ASSERT_EQ(Result(R"(const db = await open();
        await write(db, s => s.put('kept', 1));
        const store = writer(db), spin = () => store.get(0).onsuccess = spin;
        store.put('lost', 1);
        await result(store.put(new Uint8Array(8e6), 2));
        spin();
        return 'spinning')"),
              "spinning");
  }
  void Quit() {
    session_.clear();
    Send("Browser.close");
    browser_->Wait();
  }
  static void RunSql(const std::string& path, const char* sql) {
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK) << sqlite3_errmsg(database);
    sqlite3_close(database);
  }
  std::string Contents() {
    return Result("const db = await open(), all = await result(reader(db).getAll()); db.close(); return all");
  }
};

TEST_F(IndexedDbOnDiskTest, AKilledBrowserKeepsJustWhatWasComplete) {
  WriteOneAndAHalf();
  kill(browser_->Pid(), SIGKILL);
  browser_->Wait();
  for (const std::filesystem::path& file : Files())
    EXPECT_EQ(std::filesystem::status(file).permissions() & ~std::filesystem::perms::owner_all,
              std::filesystem::perms::none);
  Restart();
  EXPECT_EQ(Contents(), "kept");
  EXPECT_EQ(Result("await result(indexedDB.deleteDatabase('db')); return (await indexedDB.databases()).length"), "0");
  EXPECT_TRUE(Eventually([&] { return Files().size() == 1; }));  // The site's folder.
}

TEST_F(IndexedDbOnDiskTest, KilledChildrenLeaveJustWhatWasComplete) {
  WriteOneAndAHalf();
  for (const pid_t child : DescendantsOf(browser_->Pid())) kill(child, SIGKILL);
  Await("method", "Inspector.targetCrashed");
  Visit("a.test");
  EXPECT_EQ(Contents(), "kept");
}

TEST_F(IndexedDbOnDiskTest, AFullDiskIsAQuotaError) {
  Result("db = await open(); await write(db, s => s.put('kept', 1))");
  const rlimit limit = {1 << 20, RLIM_INFINITY};
  ASSERT_EQ(prlimit(browser_->Pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  EXPECT_EQ(
      Result("return write(db, s => { s.clear(); for (let i = 0; i < 200; ++i) s.put(new Uint8Array(1e4), i); })"),
      "QuotaExceededError");
  EXPECT_EQ(Result("return write(db, s => s.put('too', 2))"), "complete");
  EXPECT_EQ(Contents(), "kept,too");
}

TEST_F(IndexedDbOnDiskTest, AnotherContextStaysOffTheDisk) {
  session_.clear();
  OpenPage({{"browserContextId", Call("Target.createBrowserContext").at("browserContextId")}});
  Visit("a.test");
  EXPECT_EQ(Result("const db = await open(); await write(db, s => s.put('kept', 1)); db.close()"), "undefined");
  EXPECT_EQ(Contents(), "kept");
  EXPECT_TRUE(Files().empty());
}

TEST_F(IndexedDbOnDiskTest, AProfileFromBeforeItOpensUnchanged) {
  Result("localStorage.old = 'there'");
  Quit();
  const std::string path = folder_.PathOf("profile/profile.sqlite");
  const std::string before = bulkhead::ReadFile(path).value();
  Restart();
  EXPECT_EQ(Result("return [await write(await open(), s => s.put(1, 1)), localStorage.old]"), "complete,there");
  Quit();
  EXPECT_TRUE(bulkhead::ReadFile(path) == before);
}

// The bytes of a record, {a: new Blob(['hi'], {type: 'x/y'})} under the key 'k', must read the same in every release.
TEST_F(IndexedDbOnDiskTest, ReadsFormatOneAndRefusesANewer) {
  Contents();
  Quit();
  const std::string path = Files().back();
  RunSql(path,
         "INSERT INTO records VALUES (1, x'306C00', "
         "x'0A13FF0F6F2201615C000000000000000000007B0112090A0268691203782F79')");
  Restart();
  EXPECT_EQ(Result("const {a} = await result(reader(await open()).get('k')); return [a.type, await a.text()]"),
            "x/y,hi");
  Quit();
  RunSql(path, "PRAGMA user_version = 2");
  const std::string before = bulkhead::ReadFile(path).value();
  Restart();
  EXPECT_EQ(Contents(), "UnknownError");
  EXPECT_TRUE(bulkhead::ReadFile(path) == before);
}

}  // namespace bulkhead::testing
