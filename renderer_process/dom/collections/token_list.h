#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

// https://dom.spec.whatwg.org/#concept-ordered-set-parser
std::vector<Atom> ParseOrderedSet(DomStringView text);

// https://dom.spec.whatwg.org/#interface-domtokenlist
// It keeps no tokens of its own: the attribute is the only truth.
class TokenList final : public ScriptObject {
 public:
  TokenList(Element& element, Atom attribute);

  std::string_view InterfaceName() const override { return "DOMTokenList"; }
  void Trace(Visitor* visitor) const override;

  const Element& Owner() const { return *element_; }
  const Atom& AttributeName() const { return attribute_; }
  DomString Value() const { return element_->AttributeValue(attribute_); }
  void SetValue(DomString value);
  uint32_t Length() const;
  Nullable<Atom> Item(uint32_t index) const;
  bool Contains(Atom token) const;
  // Script passes `tokens` as separate arguments.
  DomResult<void> Add(const std::vector<Atom>& tokens);
  DomResult<void> Remove(const std::vector<Atom>& tokens);
  DomResult<bool> Toggle(Atom token, std::optional<bool> force);
  DomResult<bool> Replace(Atom token, Atom new_token);

 private:
  std::vector<Atom> Tokens() const;
  void RunUpdateSteps(const std::vector<Atom>& tokens);

  Member<Element> element_;
  Atom attribute_;
};

}  // namespace bulkhead::dom
