#include <gtest/gtest.h>

#include "browser_process/storage/indexed_db/context_databases.h"
#include "proto/renderer_database.pb.h"
#include "tests/fuzz/message_fuzz.h"

namespace bulkhead::browser {
namespace {

const std::vector<std::string> kDatabaseSeeds = {
    R"(connection_id: 1 transaction_id: 1 open { name: "a" version: 1 }
       connection_id: 1 transaction_id: 1 operation { define_store { id: 1 name: "s" generates_keys: true } }
       connection_id: 1 transaction_id: 1 operation { put { store_id: 1 value: "v" } }
       connection_id: 1 transaction_id: 1 operation { define_index { id: 2 store_id: 1 name: "i" is_unique: true } }
       connection_id: 1 transaction_id: 1 indexed { records { primary_key: "\x10\xbf\xf0\0\0\0\0\0\0" keys: "0a\0" } }
       connection_id: 1 transaction_id: 1 operation { commit: 0 }
       connection_id: 1 transaction_id: 2 begin { store_ids: 1 writes: true }
       connection_id: 1 transaction_id: 2 operation { put { store_id: 1 key: "0k\0" index_keys { index_id: 2 key: "P0b\0\0" } } }
       connection_id: 1 transaction_id: 2 operation { read { range { store_id: 1 index_id: 2 upper: "\xff" } limit: 5 wants_values: true } }
       connection_id: 1 transaction_id: 2 operation { count { store_id: 1 upper: "\xff" } }
       connection_id: 1 transaction_id: 2 operation { erase { store_id: 1 upper: "\xff" } }
       connection_id: 1 transaction_id: 2 abort: true
       connection_id: 1 close: true)",
    R"(connection_id: 1 transaction_id: 1 open { name: "a" version: 1 }
       connection_id: 1 transaction_id: 1 operation { define_store { id: 1 name: "s" key_path: "k" } }
       connection_id: 1 transaction_id: 1 operation { drop_store: 1 }
       connection_id: 1 transaction_id: 1 operation { commit: 0 }
       connection_id: 2 transaction_id: 2 open { name: "a" version: 2 }
       connection_id: 1 saw_version_change: true
       connection_id: 3 list: true
       connection_id: 1 close: true
       connection_id: 4 open { name: "a" deletes: true })",
};

TEST(FuzzTest, RendererToDatabase) {
  MessageLoop loop(PumpType::kIo);
  testing::FuzzMessages<proto::DatabaseCommand>(kDatabaseSeeds, [](std::string_view input) {
    std::vector<proto::RendererToDatabase> messages;
    for (const proto::DatabaseCommand& command : testing::ParseMessages<proto::DatabaseCommand>(input)) {
      proto::DatabaseCommands batch;
      *batch.add_commands() = command;
      messages.emplace_back().mutable_commands()->set_inline_bytes(batch.SerializeAsString());
    }
    ContextDatabases databases("");
    auto [ours, theirs] = ipc::CreateSocketPair();
    databases.Connect("http://a.test", std::move(theirs), [](const std::string&) {});
    testing::SendAndAwaitClose<proto::DatabaseToRenderer>(std::move(ours), messages);
  });
}

}  // namespace
}  // namespace bulkhead::browser
