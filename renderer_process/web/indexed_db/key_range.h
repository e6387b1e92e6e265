#pragma once

#include <optional>
#include <string>

#include "base/database_key.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web::idb {

// As base/database_key.h encodes it.
using Key = std::string;

// The keys from `lower` up to, but without, `upper`. In this form a range needs no flags.
struct Bounds {
  static Bounds Only(const Key& key) { return {key, key + kAfterKeys}; }
  bool Contains(const Key& key) const { return lower <= key && key < upper; }

  std::string lower = {};
  std::string upper = {kAfterKeys};
};

// https://w3c.github.io/IndexedDB/#keyrange
class KeyRange final : public ScriptObject {
 public:
  // A key that is absent is empty.
  KeyRange(Key lower, Key upper, bool lower_open, bool upper_open)
      : lower_(std::move(lower)), upper_(std::move(upper)), lower_open_(lower_open), upper_open_(upper_open) {}
  std::string_view InterfaceName() const override { return "IDBKeyRange"; }

  // Here and in the rest of this folder, a result is null if script has already been thrown an exception.
  static KeyRange* Only(ScriptValue& value);
  static KeyRange* LowerBound(ScriptValue& lower, std::optional<bool> open);
  static KeyRange* UpperBound(ScriptValue& upper, std::optional<bool> open);
  static DomResult<KeyRange*> Bound(ScriptValue& lower, ScriptValue& upper, std::optional<bool> lower_open,
                                    std::optional<bool> upper_open);

  ScriptValue* Lower(ScriptRealm& realm) const;
  ScriptValue* Upper(ScriptRealm& realm) const;
  bool LowerOpen() const { return lower_open_; }
  bool UpperOpen() const { return upper_open_; }
  bool Includes(ScriptValue& value) const;
  Bounds AsBounds() const;

 private:
  Key lower_;
  Key upper_;
  bool lower_open_;
  bool upper_open_;
};

}  // namespace bulkhead::web::idb
