#include "renderer_process/web/transfer/data_transfer.h"

#include <algorithm>

#include "base/ascii.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::web {
namespace {

std::string TypeOfFormat(const std::string& format) {
  std::string type = ToAsciiLower(format);
  return type == "text" ? "text/plain" : type == "url" ? "text/uri-list" : std::move(type);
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
  if (index < Length()) items_.erase(items_.begin() + index);
  UpdateFiles();
}

void DataTransferItemList::Clear() {
  items_.clear();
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
    if (File* file = item->AsFile()) files_->files.push_back({file, file->Name(), file->Type(), file->Bytes()});
  }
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
  if (Files().Length() > 0) types.emplace_back("Files");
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
  std::erase_if(list_->items_, [&](const auto& item) {
    return !item->AsFile() && (!format || item->Type() == TypeOfFormat(*format));
  });
}

}  // namespace bulkhead::web
