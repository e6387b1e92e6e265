#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "renderer_process/platform/script_object.h"
#include "renderer_process/web/buffer_source.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

class Blob;
using BlobPart = std::variant<Blob*, BufferSource, std::string>;

struct BlobOptions {
  std::string type = {};
  std::optional<double> last_modified = {};  // Only for a File.
};

// Immutable bytes with a MIME type, held in memory. https://w3c.github.io/FileAPI/#blob-section
class Blob : public ScriptObject {
 public:
  static Blob& Create(const std::optional<std::vector<BlobPart>>& parts, const BlobOptions& options);
  Blob(std::string bytes, std::string_view type);
  // A part of `whole`, which shares its memory.
  Blob(const Blob& whole, std::string_view part, std::string_view type);

  std::string_view InterfaceName() const override { return "Blob"; }
  virtual bool IsFile() const { return false; }
  virtual Blob& Copy() const { return *Make<Blob>(*this, bytes_, type_); }

  std::string_view Bytes() const { return bytes_; }
  double Size() const { return static_cast<double>(bytes_.size()); }
  const std::string& Type() const { return type_; }
  Blob& Slice(std::optional<double> start, std::optional<double> end, const std::optional<std::string>& type) const;

  DomResult<Promise*> Text(ScriptRealm& realm) const;
  DomResult<Promise*> ArrayBuffer(ScriptRealm& realm) const;
  DomResult<Promise*> Uint8Array(ScriptRealm& realm) const;

 private:
  std::shared_ptr<const std::string> storage_;
  std::string_view bytes_;
  std::string type_;
};

// https://w3c.github.io/FileAPI/#file-section
class File final : public Blob {
 public:
  static File& Create(const std::vector<BlobPart>& parts, std::string name, const BlobOptions& options);
  // It was last modified now, unless told otherwise.
  File(const Blob& contents, std::string name, std::optional<double> last_modified = {});

  std::string_view InterfaceName() const override { return "File"; }
  bool IsFile() const override { return true; }
  Blob& Copy() const override { return *Make<File>(*this, name_, last_modified_); }

  const std::string& Name() const { return name_; }
  double LastModified() const { return last_modified_; }

 private:
  std::string name_;
  double last_modified_;
};

}  // namespace bulkhead::web
