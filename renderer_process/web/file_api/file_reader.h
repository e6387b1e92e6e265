#pragma once

#include <optional>
#include <string>

#include "base/message_loop.h"
#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/web/fetch/blob.h"

namespace bulkhead::web {

enum class ReadFormat : uint8_t { kArrayBuffer, kBinaryString, kText, kDataUrl };

// https://w3c.github.io/FileAPI/#blob-package-data
DomResult<ScriptValue*> PackageData(ScriptRealm& realm, const Blob& blob, ReadFormat format,
                                    const std::optional<std::string>& encoding);

// A blob is in memory, so a read is only its events, each in a task. https://w3c.github.io/FileAPI/#APIASynch
class FileReader final : public dom::EventTarget {
 public:
  enum State : uint16_t { kEmpty, kLoading, kDone };

  explicit FileReader(ScriptRealm& realm) : realm_(&realm) {}
  std::string_view InterfaceName() const override { return "FileReader"; }
  void Trace(Visitor* visitor) const override;

  uint16_t ReadyState() const { return state_; }
  ScriptValue* Result() const { return result_; }
  ScriptValue* Error() const { return error_; }

  template <ReadFormat kFormat>
  DomResult<void> ReadAs(Blob& blob, std::optional<std::string> encoding) {
    return Read(blob, kFormat, std::move(encoding));
  }
  void Abort();

 private:
  DomResult<void> Read(Blob& blob, ReadFormat format, std::optional<std::string> encoding);
  void PostStep(Task step);
  void End(const Atom& type, double loaded);
  void FireProgress(const Atom& type, double loaded);

  Member<ScriptRealm> realm_;
  Member<Blob> blob_;
  Member<ScriptValue> result_;
  Member<ScriptValue> error_;
  State state_ = kEmpty;
  uint64_t aborts_ = 0;
};

// https://w3c.github.io/FileAPI/#FileReaderSync
class FileReaderSync final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "FileReaderSync"; }

  template <ReadFormat kFormat>
  DomResult<ScriptValue*> ReadAs(ScriptRealm& realm, const Blob& blob, const std::optional<std::string>& encoding) {
    return PackageData(realm, blob, kFormat, encoding);
  }
};

}  // namespace bulkhead::web
