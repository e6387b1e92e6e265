// https://drafts.csswg.org/selectors-4/
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "renderer_process/css/style/keywords.h"
#include "renderer_process/css/syntax/parser.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::css {

struct ComplexSelector;
using SelectorList = std::vector<ComplexSelector>;
using SelectorListPtr = std::shared_ptr<const SelectorList>;

// kSlot leads from the argument of ::slotted() to the slot, and kPartHost from a ::part() to its host.
enum class Combinator : uint8_t { kNone, kDescendant, kChild, kSlot, kPartHost, kNextSibling, kLaterSibling };

// Where a selector's subject is, seen from the tree of its style sheet.
enum class SelectorSubject : uint8_t { kOwnTree, kHost, kSlotted, kPart };
inline bool IsSiblingCombinator(Combinator combinator) { return combinator >= Combinator::kNextSibling; }

enum class AttributeTest : uint8_t { kExists, kEquals, kHasWord, kDashPrefix, kPrefix, kSuffix, kSubstring };

struct SimpleSelector {
  enum class Kind : uint8_t {
    kUniversal,
    kType,       // `name`
    kNamespace,  // `name` is its URL.
    kId,         // `name`
    kClass,      // `name`
    kAttribute,  // `name`, `test`, `value`
    kIs,         // `arguments`; also :where() and the nesting selector
    kNot,        // `arguments`
    kHas,        // `arguments`, each of which starts with kHasAnchor
    kHasAnchor,
    kNth,       // `nth`, `from_end`, `of_type` and perhaps `arguments`; also :first-child and its kin
    kState,     // `state`
    kNotState,  // `state`
    kRoot,
    kScope,
    kEmpty,
    kDefined,
    kCustomState,  // `name`
    kHost,         // Perhaps `arguments`
    kHostContext,  // `arguments`
    kPart,         // `name`
    kLang,         // `value`
    kDir,          // `value`
    kNever,        // Such as :visited, with no history.
  };

  Kind kind = Kind::kUniversal;
  // Set on a compound's last part: how that compound relates to the next one, which stands to its left.
  Combinator combinator = Combinator::kNone;
  AttributeTest test = AttributeTest::kExists;
  dom::ElementState state = {};
  bool is_last : 1 = false;  // Of the whole selector.
  bool ignores_case : 1 = false;
  bool ignores_case_in_html : 1 = false;
  bool has_namespace : 1 = false;
  bool from_end : 1 = false;
  bool of_type : 1 = false;
  AnPlusB nth = {};
  Atom name = {};
  Atom lower_name = {};           // HTML's element and attribute names match in any letter case.
  Atom attribute_namespace = {};  // With `has_namespace`, empty for any.
  DomString value = {};
  SelectorListPtr arguments = nullptr;
};

struct ComplexSelector {
  // From the subject's compound leftwards, which is the order of matching.
  std::vector<SimpleSelector> parts;
  uint32_t specificity = 0;  // Ten bits each for ids, classes and types.
  uint32_t weight = 0;       // How many simple selectors it has, those in arguments included.
  PseudoElement pseudo = PseudoElement::kNone;
  SelectorSubject subject = SelectorSubject::kOwnTree;
};

class StyleSheet;

// The prelude of an @scope rule. https://drafts.csswg.org/css-cascade-6/#scoped-styles
struct RuleScope {
  SelectorListPtr roots;   // Null for the parent of the element that owns `sheet`.
  SelectorListPtr limits;  // May be null.
  std::shared_ptr<const RuleScope> outer;
  const StyleSheet* sheet = nullptr;
};

}  // namespace bulkhead::css
