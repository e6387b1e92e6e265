#pragma once

#include <unordered_map>
#include <vector>

#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/web/storage/storage_backend.h"

namespace bulkhead::web {

class Window;

// localStorage or sessionStorage. It reads from a copy of its own, so only its first use waits for the browser.
// https://html.spec.whatwg.org/multipage/webstorage.html#the-storage-interface
class Storage final : public ScriptObject {
 public:
  Storage(Window& window, StorageType type, StorageBackend& backend);

  std::string_view InterfaceName() const override { return "Storage"; }
  void Trace(Visitor* visitor) const override;

  uint32_t Length() const { return items_.size(); }
  Nullable<DomString> Key(uint32_t index) const;
  Nullable<DomString> GetItem(DomString key) const;
  DomResult<void> SetItem(DomString key, DomString value);
  void RemoveItem(DomString key);
  void Clear();

  // The same, as properties of the object.
  Nullable<DomString> GetNamed(Atom key) const { return GetItem(key.String()); }
  DomResult<void> SetNamed(Atom key, DomString value) { return SetItem(key.String(), std::move(value)); }
  void RemoveNamed(Atom key) { RemoveItem(key.String()); }
  std::vector<DomString> Keys() const;

  // Changes this copy alone.
  void Apply(const StorageChange& change);

 private:
  void ApplyAndWrite(const StorageChange& change);

  Member<Window> window_;
  const StorageType type_;
  std::vector<std::pair<DomString, DomString>> items_;
  std::unordered_map<DomString, size_t> index_;  // Into items_.
  size_t usage_ = 0;
};

}  // namespace bulkhead::web
