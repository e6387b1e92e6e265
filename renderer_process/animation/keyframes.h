// Keyframes as they were written, in a style sheet or by script.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "renderer_process/css/properties/declaration.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/easing.h"

namespace bulkhead::css {
struct AtRule;
}

namespace bulkhead::animation {

struct KeyframeRule {
  double offset;
  std::optional<Easing> easing;  // Absent for the effect's own.
  css::BlockPtr block;
};
using KeyframeRules = std::vector<KeyframeRule>;  // In order of offset.

// https://drafts.csswg.org/css-animations-1/#keyframes
KeyframeRules ParseKeyframes(const css::AtRule& rule);
// The name that its prelude gives it.
Atom NameOfKeyframes(const css::AtRule& rule);

struct ScriptKeyframe {
  std::optional<double> offset = {};
  std::string easing = "linear";
  std::vector<std::pair<std::string, std::string>> values = {};  // By CSS property name.
  std::optional<double> computed_offset = {};
};

// The property that a member of a keyframe object stands for, as `marginTop` does. Empty for none.
std::string PropertyNameOfMember(std::string_view member);
std::string MemberOfPropertyName(std::string_view name);

// Checks the offsets and easings, fills in `computed_offset`, and drops the values that are not valid.
// https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument
DomResult<KeyframeRules> ProcessKeyframes(std::vector<ScriptKeyframe>& keyframes, const css::ParserContext& context);

DomResult<Easing> ParseEasing(const std::string& text);
std::string SerializeEasing(const Easing& easing);

}  // namespace bulkhead::animation
