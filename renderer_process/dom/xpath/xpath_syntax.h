#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_error.h"

// https://www.w3.org/TR/1999/REC-xpath-19991116/
namespace bulkhead::dom::xpath {

enum class Axis : uint8_t {
  kChild,
  kAttribute,
  kSelf,
  kDescendant,
  kDescendantOrSelf,
  kFollowingSibling,
  kFollowing,
  // These run against the order of the document.
  kParent,
  kAncestor,
  kAncestorOrSelf,
  kPrecedingSibling,
  kPreceding,
};

struct Expression;

struct Step {
  enum class Test : uint8_t { kName, kNode, kText, kComment, kInstruction };

  Axis axis = Axis::kChild;
  Test test = Test::kNode;
  Atom name = {};  // Empty for `*`.
  Atom namespace_uri = {};
  std::vector<Expression> predicates;
};

struct Expression {
  enum class Kind : uint8_t {
    kOr,
    kAnd,
    kEqual,
    kNotEqual,
    kLess,
    kAtMost,
    kGreater,
    kAtLeast,
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kModulo,
    kUnion,
    kNegate,
    kString,
    kNumber,
    kFunction,
    kRoot,
    kContext,
    kFilter,  // Its first operand, and then its predicates.
    kPath,    // Its operand, and then `steps`.
  };

  Kind kind;
  std::vector<Expression> operands;
  std::vector<Step> steps;
  std::u16string text = {};  // Or a function's name.
  double number = 0;
};

// `resolve` gives the namespace of a prefix, or nothing. Expressions nest at most 128 deep.
DomResult<Expression> Parse(std::u16string_view text, const std::function<Atom(const Atom&)>& resolve);

}  // namespace bulkhead::dom::xpath
