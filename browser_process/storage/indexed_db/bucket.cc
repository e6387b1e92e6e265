#include "browser_process/storage/indexed_db/bucket.h"

#include <sys/stat.h>

#include <algorithm>
#include <boost/hash2/sha2.hpp>
#include <filesystem>
#include <format>
#include <ranges>
#include <utility>

#include "ipc/payload.h"

namespace bulkhead::browser::idb {
namespace {

// A page chooses the name, so it never becomes part of a path.
std::string HashOfName(std::string_view name) {
  boost::hash2::sha2_256 hash;
  hash.update(name.data(), name.size());
  return to_string(hash.result()).substr(0, 32);
}

std::set<std::string> DatabasesOf(const Client& client) {
  const auto names = std::views::values(client.databases);
  return {names.begin(), names.end()};
}

}  // namespace

Bucket::Bucket(const std::string& root, const std::string& storage_key)
    : folder_(root.empty() ? "" : root + '/' + HashOfName(storage_key) + '/') {
  std::error_code error;
  for (std::filesystem::directory_iterator file(folder_, error), end; !error && file != end; file.increment(error)) {
    std::error_code size_error;
    const uint64_t size = file->file_size(size_error);
    if (file->path().extension() == ".sqlite" && !size_error) sizes_[file->path().filename()] = size;
  }
}

Bucket::~Bucket() {
  for (const std::shared_ptr<Client>& client : clients_) client->endpoint.reset();
}

void Bucket::AddClient(UniqueFd channel, std::function<void(std::string_view)> on_lie) {
  const std::weak_ptr<Client> client = *clients_.insert(std::make_shared<Client>()).first;
  const auto remove = [this, client, on_lie = std::move(on_lie)](bool has_lied) {
    if (has_lied) on_lie("a malformed message about a database");
    RemoveClient(client.lock());
  };
  client.lock()->endpoint.emplace(
      std::move(channel),
      [this, client, remove](const ipc::Received<proto::RendererToDatabase>& received) {
        if (!OnMessage(client.lock(), received)) remove(/*has_lied=*/true);
      },
      [remove](ipc::CloseReason reason) { remove(reason == ipc::CloseReason::kMalformedMessage); });
}

bool Bucket::OnMessage(const std::shared_ptr<Client>& client,
                       const ipc::Received<proto::RendererToDatabase>& received) {
  proto::DatabaseCommands batch;
  if (!ipc::ReadPayloadAs(received.message.commands(), received.descriptors, batch)) return false;
  if (received.message.bytes_taken() > client->bytes_in_flight) return false;
  std::set<std::string> touched;
  if (client->IsFull()) {
    touched = DatabasesOf(*client);
    for (const std::string& name : touched) databases_.at(name).OnClientHasRoom(*client);
  }
  client->bytes_in_flight -= received.message.bytes_taken();

  for (proto::DatabaseCommand& command : *batch.mutable_commands()) {
    const uint64_t id = command.connection_id();
    const bool is_answer = command.has_saw_version_change();
    if (command.has_list()) {
      Advance(std::exchange(touched, {}));
      *client->Tell(id).mutable_listed() = List();
    } else if (command.has_open()) {
      if (id <= std::exchange(client->last_open_id, id)) return false;
      client->databases[id] = command.open().name();
      databases_.try_emplace(command.open().name(), *this, command.open().name());
    }
    if (const auto found = client->databases.find(id); found != client->databases.end())
      databases_.at(*touched.insert(found->second).first).OnCommand(client, std::move(command));
    // A connection that closes any later than this has blocked the request.
    if (is_answer) Advance(std::exchange(touched, {}));
  }
  Advance(touched);
  return true;
}

void Bucket::RemoveClient(const std::shared_ptr<Client>& client) {
  const std::set<std::string> names = DatabasesOf(*client);
  clients_.erase(client);
  client->endpoint.reset();
  for (const std::string& name : names) databases_.at(name).OnClientGone(*client);
  Advance(names);
}

void Bucket::Advance(const std::set<std::string>& names) {
  for (const std::string& name : names) {
    databases_.at(name).Advance();
    if (!databases_.at(name).IsIdle()) continue;
    databases_.erase(name);
    file_names_.erase(name);
  }
  for (const std::shared_ptr<Client>& client : clients_) client->Flush();
}

// https://w3c.github.io/IndexedDB/#dom-idbfactory-databases
proto::DatabaseEvent::Listing Bucket::List() {
  proto::DatabaseEvent::Listing listing;
  const auto add = [&listing](const std::string& name, uint64_t version) {
    if (version == 0) return;
    proto::DatabaseSchema& listed = *listing.add_databases();
    listed.set_name(name);
    listed.set_version(version);
  };
  std::map<std::string, uint64_t> closed = sizes_;
  for (const auto& [name, database] : databases_) {
    if (!database.Version()) continue;
    add(name, *database.Version());
    closed.erase(FileNameOf(name));
  }
  for (const auto& [file_name, size] : closed) {
    if (const auto store = BackingStore::Open(folder_ + file_name))
      add((*store)->Schema().name(), (*store)->Schema().version());
  }
  std::ranges::sort(*listing.mutable_databases(), {}, &proto::DatabaseSchema::name);
  return listing;
}

std::expected<std::unique_ptr<BackingStore>, proto::DatabaseError> Bucket::OpenStore(const std::string& name,
                                                                                     bool creates) {
  const bool is_new = !sizes_.contains(FileNameOf(name));
  if (is_new && !creates) return nullptr;
  if (is_new && (sizes_.size() >= kMaxDatabases || Usage() >= Quota())) {
    return std::unexpected(MakeError(proto::DatabaseError::QUOTA_EXCEEDED,
                                     std::format("The quota is used up, or there are {} databases.", kMaxDatabases)));
  }
  if (is_new && IsOnDisk()) {
    // A failure shows when the file is made.
    mkdir(std::filesystem::path(folder_).parent_path().parent_path().c_str(), S_IRWXU);
    mkdir(folder_.c_str(), S_IRWXU);
  }
  auto store = BackingStore::Open(IsOnDisk() ? folder_ + FileNameOf(name) : "");
  if (store) NoteSize(name, (*store)->Size());
  if (!store && is_new) RemoveStore(name);
  return store;
}

// The log goes last. One without its database is ignored, but a database without its log could be half written.
void Bucket::RemoveStore(const std::string& name) {
  sizes_.erase(FileNameOf(name));
  if (!IsOnDisk()) return;
  std::error_code ignored;
  const std::string path = folder_ + FileNameOf(name);
  for (const char* suffix : {"", "-wal", "-journal"}) std::filesystem::remove(path + suffix, ignored);
}

void Bucket::NoteSize(const std::string& name, uint64_t size) { sizes_[FileNameOf(name)] = size; }

uint64_t Bucket::RoomFor(const std::string& name) {
  return Quota() - std::min(Quota(), Usage() - sizes_.at(FileNameOf(name)));
}

uint64_t Bucket::Usage() const { return std::ranges::fold_left(std::views::values(sizes_), uint64_t{0}, std::plus()); }

const std::string& Bucket::FileNameOf(const std::string& name) {
  std::string& file_name = file_names_[name];
  if (file_name.empty()) file_name = HashOfName(name) + ".sqlite";
  return file_name;
}

}  // namespace bulkhead::browser::idb
