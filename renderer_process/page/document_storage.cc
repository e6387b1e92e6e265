#include "renderer_process/page/document_storage.h"

#include <cstring>
#include <set>

#include "ipc/payload.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/storage/storage_event.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {
namespace {

// UTF-16, since a value may hold half a surrogate pair.
std::string ToStoredBytes(const DomString& text) {
  const std::u16string units = text.ToUtf16();
  return {reinterpret_cast<const char*>(units.data()), units.size() * sizeof(char16_t)};
}

Nullable<DomString> FromStoredBytes(const std::string& bytes, bool is_present = true) {
  if (!is_present) return {};
  std::u16string units(bytes.size() / sizeof(char16_t), 0);
  std::memcpy(units.data(), bytes.data(), units.size() * sizeof(char16_t));
  return DomString(units);
}

std::optional<std::string> KeyOfChange(const proto::StorageChange& change) {
  return change.has_key() ? std::optional(change.key()) : std::nullopt;
}

// Those that have a copy.
thread_local std::set<DocumentStorage*> storages_in_use;

}  // namespace

DocumentStorage::DocumentStorage(loader::BrowserPeer browser, const proto::CommitNavigation& commit)
    : browser_(std::move(browser)) {
  address_.set_frame_id(commit.frame_id());
  address_.set_document_id(commit.document_id());
  address_.set_url(commit.url());
  address_.set_storage_key(commit.policy().storage_key());
}

DocumentStorage::~DocumentStorage() { storages_in_use.erase(this); }

bool DocumentStorage::SharesWith(const DocumentStorage& other, web::StorageType type) const {
  return &other != this && other.copies_[std::to_underlying(type)].loaded_version && other.window_ &&
         !other.window_->IsDetached() && other.window_->Client()->GetStorageBackend() == &other &&
         other.address_.storage_key() == address_.storage_key() &&
         (type == web::StorageType::kLocal || &other.window_->Frame().Top() == &window_->Frame().Top());
}

proto::StorageAddress DocumentStorage::Address(web::StorageType type) const {
  proto::StorageAddress address = address_;
  address.set_is_session(type == web::StorageType::kSession);
  return address;
}

std::vector<std::pair<DomString, DomString>> DocumentStorage::Load(web::StorageType type, web::Window& window) {
  window_ = &window;
  storages_in_use.insert(this);
  proto::RendererToBrowser message;
  *message.mutable_read_storage() = Address(type);
  const auto reply = browser_.Call(message);
  proto::StorageItems stored;
  if (!reply || !ipc::ReadPayloadAs(reply->message.storage_items(), reply->descriptors, stored)) return {};
  copies_[std::to_underlying(type)].loaded_version = stored.version();
  std::vector<std::pair<DomString, DomString>> items;
  items.reserve(stored.items_size());
  for (const auto& item : stored.items())
    items.emplace_back(*FromStoredBytes(item.key()), *FromStoredBytes(item.value()));
  return items;
}

void DocumentStorage::Write(web::StorageType type, const web::StorageChange& change) {
  proto::RendererToBrowser message;
  proto::StorageChange& written = *message.mutable_write_storage();
  *written.mutable_source() = Address(type);
  if (change.key) written.set_key(ToStoredBytes(*change.key));
  if (change.value) written.set_value(ToStoredBytes(*change.value));
  ++copies_[std::to_underlying(type)].unconfirmed[KeyOfChange(written)];
  browser_.Send(message);
  // Script can look into their windows in its very next statement.
  for (DocumentStorage* other : storages_in_use) {
    if (!SharesWith(*other, type)) continue;
    Copy& copy = other->copies_[std::to_underlying(type)];
    ++copy.unconfirmed[KeyOfChange(written)];
    ++copy.shared_by[address_.document_id()];
    (*other->window_->GetStorage(type))->Apply(change);
  }
}

void DocumentStorage::OnChanged(const proto::StorageChange& change, web::Window& window) {
  const auto type = change.source().is_session() ? web::StorageType::kSession : web::StorageType::kLocal;
  Copy& copy = copies_[std::to_underlying(type)];
  const std::optional<std::string> key = KeyOfChange(change);
  const uint32_t writer = change.source().document_id();
  const bool is_shared = change.version() > copy.loaded_version && copy.shared_by.contains(writer);
  if (is_shared && --copy.shared_by[writer] == 0) copy.shared_by.erase(writer);
  if ((is_shared || writer == address_.document_id()) && --copy.unconfirmed[key] <= 0) copy.unconfirmed.erase(key);
  if (writer == address_.document_id()) return;
  const bool has_listeners = window.HasEventListeners("storage"_name);
  web::Storage* storage = has_listeners || copy.loaded_version ? window.GetStorage(type).value_or(nullptr) : nullptr;
  if (!storage) return;
  const web::StorageChange applied = {FromStoredBytes(change.key(), change.has_key()),
                                      FromStoredBytes(change.value(), change.has_value())};
  if (!is_shared && change.version() > copy.loaded_version && !copy.unconfirmed.contains(std::nullopt)) {
    if (key && !copy.unconfirmed.contains(key)) storage->Apply(applied);
    for (const DomString& cleared : key ? std::vector<DomString>() : storage->Keys()) {
      if (!copy.unconfirmed.contains(ToStoredBytes(cleared))) storage->Apply({.key = cleared});
    }
  }
  if (!has_listeners) return;
  const web::StorageEventInit init = {{},
                                      applied.key,
                                      FromStoredBytes(change.old_value(), change.has_old_value()),
                                      applied.value,
                                      change.source().url(),
                                      storage};
  window.FireEvent(*Make<web::StorageEvent>("storage"_name, init));
}

}  // namespace bulkhead::page
