#include "renderer_process/platform/known_name.h"

#include <array>

#include "base/check.h"

namespace bulkhead {
namespace {

struct KnownNameSlot {
  KnownName name = KnownName::kEmpty;
  DomString text;
};

// An open-addressed table that needs no constructor, since names register before any would run, and is never destroyed.
union KnownNameTable {
  constexpr KnownNameTable() : slots() {}
  ~KnownNameTable() {}

  std::array<KnownNameSlot, 4096> slots;
};
constinit KnownNameTable known_names;
constinit size_t known_name_count = 0;

// The slot that has `name`, or else the free one where it would go.
KnownNameSlot& SlotFor(KnownName name) {
  for (size_t index = name;; ++index) {
    KnownNameSlot& slot = known_names.slots[index % known_names.slots.size()];
    if (slot.name == name || slot.name == KnownName::kEmpty) return slot;
  }
}

}  // namespace

bool KnownNames::Register(std::string_view text) {
  if (text.empty()) return true;
  const KnownName name{HashCodeUnits(text)};
  KnownNameSlot& slot = SlotFor(name);
  CHECK(name > KnownName::kOther && slot.name == KnownName::kEmpty);
  CHECK(++known_name_count < known_names.slots.size() / 2);
  slot = {name, DomString::FromLatin1(text)};
  slot.text.storage_->references = DomString::kImmortal;
  return true;
}

KnownName KnownNames::Find(DomStringView text, uint32_t hash) {
  const KnownNameSlot& slot = SlotFor(KnownName{hash});
  return slot.name == hash && slot.text == text ? slot.name : KnownName::kOther;
}

const DomString& KnownNames::TextOf(KnownName name) { return SlotFor(name).text; }

}  // namespace bulkhead
