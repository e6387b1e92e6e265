#pragma once

#include <string>
#include <variant>
#include <vector>

#include "proto/input.pb.h"
#include "renderer_process/html/forms/file_list.h"
#include "renderer_process/web/fetch/blob.h"

// What is dragged, copied or pasted.
// https://html.spec.whatwg.org/#the-datatransfer-interface
namespace bulkhead::web {

// https://html.spec.whatwg.org/#drag-data-store-mode
enum class TransferMode : uint8_t { kReadWrite, kReadOnly, kProtected };

class DataTransferItem final : public ScriptObject {
 public:
  // `file` is null for a string.
  DataTransferItem(std::string type, DomString text, File* file)
      : type_(std::move(type)), text_(std::move(text)), file_(file) {}

  std::string_view InterfaceName() const override { return "DataTransferItem"; }
  void Trace(Visitor* visitor) const override;

  std::string_view Kind() const { return file_ ? "file" : "string"; }
  const std::string& Type() const { return type_; }
  const DomString& Text() const { return text_; }
  File* AsFile() const { return file_.Get(); }
  void GetAsString(Callback<void(const DomString&)>* callback) const;

 private:
  std::string type_;
  DomString text_;
  Member<File> file_;
};

class DataTransferItemList final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "DataTransferItemList"; }
  void Trace(Visitor* visitor) const override;

  uint32_t Length() const { return items_.size(); }
  DataTransferItem* Item(uint32_t index) const { return index < Length() ? items_[index].Get() : nullptr; }
  DomResult<DataTransferItem*> Add(std::variant<File*, DomString> data, std::optional<std::string> type);
  void Remove(uint32_t index);
  void Clear();

 private:
  friend class DataTransfer;

  DataTransferItem* FindString(const std::string& type) const;
  void UpdateFiles();

  TransferMode mode_ = TransferMode::kReadWrite;
  std::vector<Member<DataTransferItem>> items_;
  Member<html::FileList> files_ = Make<html::FileList>();
};

class DataTransfer final : public ScriptObject {
 public:
  static DataTransfer& From(const proto::TransferData& data, TransferMode mode);
  proto::TransferData ToMessage() const;

  std::string_view InterfaceName() const override { return "DataTransfer"; }
  void Trace(Visitor* visitor) const override;

  DataTransferItemList& Items() const { return *list_; }
  html::FileList& Files() const { return *list_->files_; }
  std::vector<std::string> Types() const;
  DomString GetData(const std::string& format) const;
  void SetData(const std::string& format, DomString text);
  void ClearData(std::optional<std::string> format);

  // The bits are those of proto::DragInput.
  uint32_t DropEffectBit() const { return drop_effect_; }
  uint32_t AllowedEffectBits() const { return allowed_effects_.value_or(kAllEffects); }
  void SetEffects(uint32_t allowed, uint32_t drop_effect);
  std::string_view DropEffect() const;
  void SetDropEffect(const std::string& name);
  std::string_view EffectAllowed() const;
  void SetEffectAllowed(const std::string& name);

  static constexpr uint32_t kCopy = 1;
  static constexpr uint32_t kLink = 2;
  static constexpr uint32_t kMove = 16;
  static constexpr uint32_t kAllEffects = kCopy | kLink | kMove;

 private:
  uint32_t drop_effect_ = 0;
  std::optional<uint32_t> allowed_effects_ = 0;  // Absent for "uninitialized".
  Member<DataTransferItemList> list_ = Make<DataTransferItemList>();
};

}  // namespace bulkhead::web
