#pragma once

#include <unordered_map>

#include "renderer_process/css/style/custom_properties.h"

namespace bulkhead::css {

struct AtRule;

// What @property rules say of custom properties: whether they inherit, and their initial values. Their values stay
// text, whatever their syntax. https://drafts.css-houdini.org/css-properties-values-api-1/#at-property-rule
class RegisteredProperties {
 public:
  struct Registration {
    bool inherits = true;
    std::optional<std::string> initial_value = {};
  };

  // An invalid rule is ignored.
  void Add(const AtRule& rule);

  const Registration* Find(const Atom& name) const;
  // What the root element inherits.
  CustomProperties InitialValues() const;
  CustomProperties::Entry InitialEntry(const Atom& name) const;

 private:
  std::unordered_map<Atom, Registration> by_name_;
};

}  // namespace bulkhead::css
