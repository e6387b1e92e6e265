#include "renderer_process/platform/atom.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include "base/ascii.h"

namespace bulkhead {

// The counted atoms of one thread.
class AtomTable {
 public:
  static Atom::Entry* Intern(DomStringView text, uint32_t hash) {
    if (!entries_) entries_ = new Entries;
    const auto found = entries_->find(Key{text, hash});
    Atom::Entry* entry =
        found != entries_->end() ? *found : *entries_->insert(new Atom::Entry{0, hash, DomString(text)}).first;
    ++entry->references;
    return entry;
  }

  // The table goes with its last atom rather than with the thread, since a thread_local may hold that atom.
  static void Remove(Atom::Entry* entry) {
    entries_->erase(entry);
    delete entry;
    if (entries_->empty()) delete std::exchange(entries_, nullptr);
  }

 private:
  struct Key {
    DomStringView text;
    uint32_t hash;
  };
  struct Traits {
    using is_transparent = void;
    size_t operator()(const Atom::Entry* entry) const { return entry->hash; }
    size_t operator()(const Key& key) const { return key.hash; }
    bool operator()(const Atom::Entry* a, const Atom::Entry* b) const { return a == b; }
    bool operator()(const Key& key, const Atom::Entry* entry) const { return key.text == entry->text; }
  };
  using Entries = boost::unordered_flat_set<Atom::Entry*, Traits, Traits>;

  static inline thread_local Entries* entries_ = nullptr;
};

Atom::Atom(DomStringView text) {
  if (text.empty()) return;
  const uint32_t hash = HashOf(text);
  const KnownName name = KnownNames::Find(text, hash);
  bits_ = name == KnownName::kOther ? reinterpret_cast<uintptr_t>(AtomTable::Intern(text, hash)) : BitsOf(name);
}

Atom Atom::FromUtf8(std::string_view text) {
  return IsAscii(text) ? Atom(DomStringView::Latin1(text)) : Atom(DomString::FromUtf8(text));
}

Atom Atom::ToAsciiLower() const {
  const DomStringView text = View();
  const bool has_upper =
      text.Visit([](auto units) { return std::ranges::any_of(units, [](auto c) { return IsAsciiUpper(c); }); });
  return has_upper ? Atom(bulkhead::ToAsciiLower(text)) : *this;
}

void Atom::Forget(Entry* entry) { AtomTable::Remove(entry); }

}  // namespace bulkhead
