#include "browser_process/storage/database.h"

#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "browser_process/storage/indexed_db/hosted_transaction.h"
#include "tests/support/temp_folder.h"

namespace bulkhead::browser {
namespace {

TEST(DatabaseTest, WaitsForAnotherProgramsLock) {
  const testing::TempFolder folder;
  folder.Write("a.sqlite", "");
  Database other(folder.PathOf("a.sqlite"));
  other.Run("BEGIN EXCLUSIVE");
  const std::jthread unlocker([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    other.Run("COMMIT");
  });
  Database ours(folder.PathOf("a.sqlite"));
  ours.Run("CREATE TABLE t (a)");
  EXPECT_EQ(ours.TakeError(), "");
}

TEST(DatabaseTest, ATransactionThatSqliteHasUndoneWritesNoMore) {
  const std::unique_ptr<idb::BackingStore> store = idb::BackingStore::Open("").value();
  idb::HostedTransaction transaction(std::make_shared<idb::Client>(), 1, idb::HostedTransaction::Mode::kUpgrade, {},
                                     false);
  transaction.Start(*store);
  store->Rollback();
  proto::DatabaseOperation operation;
  operation.mutable_define_store()->set_id(1);
  transaction.Enqueue(operation);
  EXPECT_FALSE(transaction.Run(*store).has_value());
  EXPECT_EQ(store->FindStore(1), nullptr);
}

}  // namespace
}  // namespace bulkhead::browser
