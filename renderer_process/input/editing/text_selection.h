#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "renderer_process/dom/ranges/range.h"
#include "renderer_process/html/forms/text_control.h"

namespace bulkhead::input {

// How far a caret moves in one step.
enum class Granularity : uint8_t { kCharacter, kWord, kLine, kPage, kLineBoundary, kParagraphBoundary, kAll };

// What the user has selected: in the text control with the focus, whose points count in its text, or else in the DOM.
struct TextSelection {
  static std::optional<TextSelection> Of(dom::Document& document);
  // The text control, the editing host, or else the whole of the tree that a caret in `node` can move through.
  static dom::Node& ScopeAround(dom::Node& node);

  const dom::BoundaryPoint& Start() const { return std::min(anchor, focus); }
  const dom::BoundaryPoint& End() const { return std::max(anchor, focus); }
  bool IsCollapsed() const { return anchor == focus; }
  html::TextControl* Control() const { return dom::As<html::TextControl>(scope); }
  bool IsEditable() const;
  // Whether it can hold markup.
  bool IsRich() const;
  DomString PlainText() const;

  // Makes this the selection.
  void Apply() const;
  // https://w3c.github.io/selection-api/#dom-selection-modify
  void Move(Granularity granularity, bool forwards, bool extends);

  dom::Node* scope;
  dom::BoundaryPoint anchor;
  dom::BoundaryPoint focus;
};

}  // namespace bulkhead::input
