#include "renderer_process/web/indexed_db/key_range.h"

#include "renderer_process/web/indexed_db/value_access.h"

namespace bulkhead::web::idb {

KeyRange* KeyRange::Only(ScriptValue& value) {
  const std::optional<Key> key = Values().ToKey(value);
  return key ? Make<KeyRange>(*key, *key, false, false) : nullptr;
}

KeyRange* KeyRange::LowerBound(ScriptValue& lower, std::optional<bool> open) {
  const std::optional<Key> key = Values().ToKey(lower);
  return key ? Make<KeyRange>(*key, Key(), open.value_or(false), true) : nullptr;
}

KeyRange* KeyRange::UpperBound(ScriptValue& upper, std::optional<bool> open) {
  const std::optional<Key> key = Values().ToKey(upper);
  return key ? Make<KeyRange>(Key(), *key, true, open.value_or(false)) : nullptr;
}

DomResult<KeyRange*> KeyRange::Bound(ScriptValue& lower, ScriptValue& upper, std::optional<bool> lower_open,
                                     std::optional<bool> upper_open) {
  const std::optional<Key> first = Values().ToKey(lower);
  const std::optional<Key> last = first ? Values().ToKey(upper) : std::nullopt;
  if (!last) return nullptr;
  auto* range = Make<KeyRange>(*first, *last, lower_open.value_or(false), upper_open.value_or(false));
  if (const Bounds bounds = range->AsBounds(); bounds.lower >= bounds.upper)
    return Fail(DomError::kData, "The lower key is not less than the upper key.");
  return range;
}

ScriptValue* KeyRange::Lower(ScriptRealm& realm) const { return &Values().FromKey(realm, lower_); }
ScriptValue* KeyRange::Upper(ScriptRealm& realm) const { return &Values().FromKey(realm, upper_); }

bool KeyRange::Includes(ScriptValue& value) const {
  const std::optional<Key> key = Values().ToKey(value);
  return key && AsBounds().Contains(*key);
}

Bounds KeyRange::AsBounds() const {
  Bounds bounds;
  if (!lower_.empty()) bounds.lower = lower_open_ ? lower_ + kAfterKeys : lower_;
  if (!upper_.empty()) bounds.upper = upper_open_ ? upper_ : upper_ + kAfterKeys;
  return bounds;
}

}  // namespace bulkhead::web::idb
