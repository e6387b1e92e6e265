#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/message_loop.h"
#include "renderer_process/dom/events/event.h"
#include "renderer_process/web/indexed_db/key_range.h"

namespace bulkhead::web::idb {

enum class Direction : uint8_t { kNext, kNextUnique, kPrev, kPrevUnique };

// https://w3c.github.io/IndexedDB/#dictdef-idbgetalloptions
struct Query {
  Bounds bounds = {};
  Direction direction = Direction::kNext;
  uint32_t count = 0;  // 0 for all.
};

enum class KeyProblem : bool { kAbsent, kInvalid };

// What IndexedDB needs of the script engine, beyond what other APIs do. Those that take script's own values give
// nothing once they have thrown into it. Those that take a clone run no script.
class ValueAccess {
 public:
  // https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key
  virtual std::optional<Key> ToKey(ScriptValue& value) const = 0;
  // https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key-range
  virtual std::optional<Bounds> ToBounds(ScriptValue* value, bool may_be_null) const = 0;
  // A key, a range or a dictionary. A `count` holds only beside the first two.
  virtual std::optional<Query> ToQuery(ScriptValue* value, uint32_t count, bool is_dictionary) const = 0;
  // An empty key is undefined.
  virtual ScriptValue& FromKey(ScriptRealm& realm, std::string_view key) const = 0;

  // These take one path, and not a list. https://w3c.github.io/IndexedDB/#extract-a-key-from-a-value-using-a-key-path
  virtual std::expected<Key, KeyProblem> KeyAt(ScriptRealm& realm, ScriptValue& clone, std::string_view path) const = 0;
  virtual std::vector<Key> MultiEntryKeysAt(ScriptRealm& realm, ScriptValue& clone, std::string_view path) const = 0;
  // With an empty key, it only says whether it could. https://w3c.github.io/IndexedDB/#inject-key-into-value
  virtual bool Inject(ScriptRealm& realm, ScriptValue& clone, std::string_view path, std::string_view key) const = 0;

  virtual ScriptValue& NewDatabaseInfo(ScriptRealm& realm, const DomString& name, uint64_t version) const = 0;

  // https://w3c.github.io/IndexedDB/#cleanup-indexed-database-transactions
  virtual void AfterMicrotasks(Task task) const = 0;
  // Whether script has been ended from outside, in the task that is running.
  virtual bool WasScriptTerminated() const = 0;
  // Returns whether a listener has thrown. https://dom.spec.whatwg.org/#concept-event-dispatch
  virtual bool FireAndCatch(dom::EventTarget& target, dom::Event& event) const = 0;

 protected:
  ~ValueAccess() = default;
};

// The bindings set it before script can reach this folder.
inline constinit thread_local const ValueAccess* value_access = nullptr;
inline const ValueAccess& Values() { return *value_access; }

}  // namespace bulkhead::web::idb
