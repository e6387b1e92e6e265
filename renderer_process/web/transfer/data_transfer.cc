#include "renderer_process/web/transfer/data_transfer.h"

#include <algorithm>
#include <bit>

#include "base/ascii.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::web {
namespace {

std::string TypeOfFormat(const std::string& format) {
  std::string type = ToAsciiLower(format);
  return type == "text" ? "text/plain" : type == "url" ? "text/uri-list" : std::move(type);
}

struct EffectName {
  std::string_view name;
  uint32_t bits;
};
constexpr EffectName kEffectNames[] = {{"none", 0},     {"copy", 1},      {"link", 2},      {"move", 16},
                                       {"copyLink", 3}, {"copyMove", 17}, {"linkMove", 18}, {"all", 19}};

std::string_view NameOfEffects(uint32_t bits) {
  return std::ranges::find(kEffectNames, bits & DataTransfer::kAllEffects, &EffectName::bits)->name;
}

}  // namespace

void DataTransferItem::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(file_);
}

void DataTransferItem::GetAsString(Callback<void(const DomString&)>* callback) const {
  if (!callback || file_) return;
  scheduler::EventLoop::Current().Post(
      scheduler::TaskSource::kUserInteraction,
      [callback = Persistent(callback), text = text_] { callback->Invoke(nullptr, text); });
}

void DataTransferItemList::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  TraceAll(visitor, items_);
  visitor->Trace(files_);
}

DomResult<DataTransferItem*> DataTransferItemList::Add(std::variant<File*, DomString> data,
                                                       std::optional<std::string> type) {
  if (mode_ != TransferMode::kReadWrite) return nullptr;
  if (File** file = std::get_if<File*>(&data)) {
    items_.emplace_back(Make<DataTransferItem>((*file)->Type(), DomString(), *file));
    UpdateFiles();
    return items_.back().Get();
  }
  if (!type) return Fail(DomError::kTypeError, "A string needs a type.");
  if (FindString(ToAsciiLower(*type))) return Fail(DomError::kNotSupported, "There is already a string of that type.");
  return items_.emplace_back(Make<DataTransferItem>(ToAsciiLower(*type), std::get<DomString>(data), nullptr)).Get();
}

void DataTransferItemList::Remove(uint32_t index) {
  if (index < Length() && mode_ == TransferMode::kReadWrite) items_.erase(items_.begin() + index);
  UpdateFiles();
}

void DataTransferItemList::Clear() {
  if (mode_ == TransferMode::kReadWrite) items_.clear();
  UpdateFiles();
}

DataTransferItem* DataTransferItemList::FindString(const std::string& type) const {
  const auto found =
      std::ranges::find_if(items_, [&](const auto& item) { return !item->AsFile() && item->Type() == type; });
  return found == items_.end() ? nullptr : found->Get();
}

void DataTransferItemList::UpdateFiles() {
  files_->files.clear();
  for (const Member<DataTransferItem>& item : items_) {
    if (File* file = item->AsFile(); file && mode_ != TransferMode::kProtected)
      files_->files.push_back({file, file->Name(), file->Type(), file->Bytes()});
  }
}

DataTransfer& DataTransfer::From(const proto::TransferData& data, TransferMode mode) {
  DataTransfer& transfer = *Make<DataTransfer>();
  for (const proto::TransferData::Item& item : data.items()) {
    if (item.has_file_name()) {
      std::ignore = transfer.list_->Add(Make<File>(*Make<Blob>(item.data(), item.type()), item.file_name()), {});
    } else {
      transfer.SetData(item.type(), mode == TransferMode::kProtected ? DomString() : DomString::FromUtf8(item.data()));
    }
  }
  transfer.list_->mode_ = mode;
  transfer.list_->UpdateFiles();
  return transfer;
}

proto::TransferData DataTransfer::ToMessage() const {
  proto::TransferData data;
  for (const Member<DataTransferItem>& item : list_->items_) {
    proto::TransferData::Item& added = *data.add_items();
    added.set_type(item->Type());
    added.set_data(item->AsFile() ? std::string(item->AsFile()->Bytes()) : item->Text().ToUtf8());
    if (item->AsFile()) added.set_file_name(item->AsFile()->Name());
  }
  return data;
}

void DataTransfer::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(list_);
}

std::vector<std::string> DataTransfer::Types() const {
  std::vector<std::string> types;
  for (const Member<DataTransferItem>& item : list_->items_) {
    if (!item->AsFile()) types.push_back(item->Type());
  }
  if (types.size() < list_->items_.size()) types.emplace_back("Files");
  return types;
}

DomString DataTransfer::GetData(const std::string& format) const {
  const DataTransferItem* item = list_->FindString(TypeOfFormat(format));
  return item ? item->Text() : DomString();
}

void DataTransfer::SetData(const std::string& format, DomString text) {
  ClearData(format);
  std::ignore = list_->Add(std::move(text), TypeOfFormat(format));
}

void DataTransfer::ClearData(std::optional<std::string> format) {
  if (list_->mode_ != TransferMode::kReadWrite) return;
  std::erase_if(list_->items_, [&](const auto& item) {
    return !item->AsFile() && (!format || item->Type() == TypeOfFormat(*format));
  });
}

void DataTransfer::SetEffects(uint32_t allowed, uint32_t drop_effect) {
  allowed_effects_ = allowed;
  drop_effect_ = drop_effect;
}

std::string_view DataTransfer::DropEffect() const { return NameOfEffects(drop_effect_); }

void DataTransfer::SetDropEffect(const std::string& name) {
  const EffectName* found = std::ranges::find(kEffectNames, name, &EffectName::name);
  if (found != std::end(kEffectNames) && std::popcount(found->bits) <= 1) drop_effect_ = found->bits;
}

std::string_view DataTransfer::EffectAllowed() const {
  return allowed_effects_ ? NameOfEffects(*allowed_effects_) : "uninitialized";
}

void DataTransfer::SetEffectAllowed(const std::string& name) {
  if (list_->mode_ != TransferMode::kReadWrite) return;
  const EffectName* found = std::ranges::find(kEffectNames, name, &EffectName::name);
  if (found != std::end(kEffectNames)) allowed_effects_ = found->bits;
  if (name == "uninitialized") allowed_effects_.reset();
}

}  // namespace bulkhead::web
