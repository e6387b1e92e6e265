#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "renderer_process/loader/blob_url_registry.h"
#include "renderer_process/platform/script_object.h"
#include "renderer_process/web/buffer_source.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

class Blob;
class ReadableStream;
using BlobPart = std::variant<Blob*, BufferSource, std::string>;

enum class LineEndings : bool { kTransparent, kNative };

struct BlobOptions {
  LineEndings endings = LineEndings::kTransparent;
  std::string type = {};
  std::optional<double> last_modified = {};  // Only for a File.
};

// Immutable bytes with a MIME type, held in memory. https://w3c.github.io/FileAPI/#blob-section
class Blob : public ScriptObject {
 public:
  static Blob& Create(const std::optional<std::vector<BlobPart>>& parts, const BlobOptions& options);
  Blob(std::string bytes, std::string_view type);
  explicit Blob(loader::BlobData data);
  std::string_view InterfaceName() const override { return "Blob"; }
  virtual bool IsFile() const { return false; }

  const loader::BlobData& Data() const { return data_; }
  std::string_view Bytes() const { return data_.bytes; }
  double Size() const { return static_cast<double>(data_.bytes.size()); }
  const std::string& Type() const { return data_.type; }
  Blob& Slice(std::optional<double> start, std::optional<double> end, const std::optional<std::string>& type) const;

  ReadableStream& Stream(ScriptRealm& realm) const;
  DomResult<Promise*> Text(ScriptRealm& realm) const;
  DomResult<Promise*> ArrayBuffer(ScriptRealm& realm) const;
  DomResult<Promise*> Uint8Array(ScriptRealm& realm) const;

 private:
  loader::BlobData data_;
};

// https://w3c.github.io/FileAPI/#file-section
class File final : public Blob {
 public:
  static File& Create(const std::vector<BlobPart>& parts, std::string name, const BlobOptions& options);
  // It was last modified now, unless told otherwise.
  File(const Blob& contents, std::string name, std::optional<double> last_modified = {});

  std::string_view InterfaceName() const override { return "File"; }
  bool IsFile() const override { return true; }

  const std::string& Name() const { return name_; }
  double LastModified() const { return last_modified_; }

 private:
  std::string name_;
  double last_modified_;
};

}  // namespace bulkhead::web
