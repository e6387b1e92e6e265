#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/web/window.h"

// https://w3c.github.io/clipboard-apis/#async-clipboard-api
namespace bulkhead::web {

class Blob;

class ClipboardItem final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "ClipboardItem"; }
  void Trace(Visitor* visitor) const override;

  static bool Supports(const std::string& type) {
    return type == "text/plain" || type == "text/html" || type == "image/png";
  }
  // `data` is a promise for a Blob.
  void Add(std::string type, Promise& data);
  const std::vector<std::string>& Types() const { return types_; }
  DomResult<Promise*> GetType(const std::string& type) const;

 private:
  std::vector<std::string> types_;
  std::vector<Member<Promise>> data_;
};

class Clipboard final : public dom::EventTarget {
 public:
  explicit Clipboard(Window& window) : window_(&window) {}

  std::string_view InterfaceName() const override { return "Clipboard"; }
  void Trace(Visitor* visitor) const override;

  DomResult<Promise*> Read(ScriptRealm& realm) const;
  DomResult<Promise*> ReadText(ScriptRealm& realm) const;
  // Each has the type that it is written under.
  DomResult<void> WriteBlobs(const std::vector<Member<Blob>>& blobs) const;
  DomResult<Promise*> WriteText(ScriptRealm& realm, std::string text) const;

 private:
  Member<Window> window_;
};

}  // namespace bulkhead::web
