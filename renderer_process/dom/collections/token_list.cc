#include "renderer_process/dom/collections/token_list.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/ascii.h"

namespace bulkhead::dom {
namespace {

DomResult<void> ValidateTokens(std::span<const Atom> tokens) {
  for (const Atom& token : tokens) {
    if (token.empty()) return Fail(DomError::kSyntax, "The token must not be empty.");
    if (std::ranges::any_of(token.View(), IsAsciiWhitespace)) {
      return Fail(DomError::kInvalidCharacter, "The token '" + token.ToUtf8() + "' contains whitespace.");
    }
  }
  return {};
}

void AddToSet(std::vector<Atom>& set, const Atom& token) {
  if (!std::ranges::contains(set, token)) set.push_back(token);
}

}  // namespace

std::vector<Atom> ParseOrderedSet(DomStringView text) {
  std::vector<Atom> tokens;
  for (const DomStringView token : SplitOnAsciiWhitespace(text)) AddToSet(tokens, Atom(token));
  return tokens;
}

TokenList::TokenList(Element& element, Atom attribute) : element_(&element), attribute_(std::move(attribute)) {}

void TokenList::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(element_);
}

void TokenList::SetValue(DomString value) { element_->SetAttributeValue(attribute_, std::move(value)); }

uint32_t TokenList::Length() const { return static_cast<uint32_t>(Tokens().size()); }

Nullable<Atom> TokenList::Item(uint32_t index) const {
  const std::vector<Atom> tokens = Tokens();
  return index < tokens.size() ? tokens[index] : Nullable<Atom>();
}

bool TokenList::Contains(Atom token) const {
  return attribute_ == "class"_name ? std::ranges::contains(element_->Classes(), token)
                                    : std::ranges::contains(Tokens(), token);
}

DomResult<void> TokenList::Add(const std::vector<Atom>& tokens) {
  return ValidateTokens(tokens).transform([&] {
    std::vector<Atom> set = Tokens();
    for (const Atom& token : tokens) AddToSet(set, token);
    RunUpdateSteps(set);
  });
}

DomResult<void> TokenList::Remove(const std::vector<Atom>& tokens) {
  return ValidateTokens(tokens).transform([&] {
    std::vector<Atom> set = Tokens();
    for (const Atom& token : tokens) std::erase(set, token);
    RunUpdateSteps(set);
  });
}

// https://dom.spec.whatwg.org/#dom-domtokenlist-toggle
DomResult<bool> TokenList::Toggle(Atom token, std::optional<bool> force) {
  const bool present = Contains(token);
  const bool wanted = force.value_or(!present);
  // The attribute is rewritten only when membership changes.
  const DomResult<void> result = wanted == present ? ValidateTokens({&token, 1})
                                 : wanted          ? Add({token})
                                                   : Remove({token});
  return result.transform([wanted] { return wanted; });
}

DomResult<bool> TokenList::Replace(Atom token, Atom new_token) {
  // An empty token is reported before one with whitespace.
  return ValidateTokens({{new_token.empty() ? new_token : token, new_token}}).transform([&] {
    if (!Contains(token)) return false;
    std::vector<Atom> set;
    for (const Atom& present : Tokens()) AddToSet(set, present == token ? new_token : present);
    RunUpdateSteps(set);
    return true;
  });
}

std::vector<Atom> TokenList::Tokens() const {
  if (attribute_ != "class"_name) return ParseOrderedSet(Value());
  std::vector<Atom> tokens;
  tokens.reserve(element_->Classes().size() + 1);
  for (const Atom& name : element_->Classes()) AddToSet(tokens, name);
  return tokens;
}

void TokenList::RunUpdateSteps(const std::vector<Atom>& tokens) {
  if (tokens.empty() && !element_->Has(attribute_)) return;
  DomStringBuilder text;
  for (const Atom& token : tokens) {
    if (!text.empty()) text.Append(' ');
    text.Append(token.View());
  }
  SetValue(text.Take());
}

}  // namespace bulkhead::dom
