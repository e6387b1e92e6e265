#include "renderer_process/css/cascade/cascade.h"

#include <algorithm>
#include <array>
#include <span>

#include "renderer_process/css/cascade/registered_properties.h"
#include "renderer_process/css/cascade/style_adjuster.h"
#include "renderer_process/css/cascade/variables.h"
#include "renderer_process/css/properties/expansion.h"
#include "renderer_process/css/properties/font_size.h"

namespace bulkhead::css {
namespace {

using DeclarationKind = Declaration::Kind;

// The declaration that wins each property. https://drafts.csswg.org/css-cascade-5/#cascading
class Winners {
 public:
  struct Winner {
    const Declaration* declaration = nullptr;
    uint32_t order = 0;
    CascadeLevel level = 0;
  };

  Winners(std::span<const MatchedBlock> blocks, PseudoElement pseudo) : blocks_(blocks), pseudo_(pseudo) {
    if (!Offer(blocks, false)) return;
    // Importance turns the order of layers and origins round, though a style attribute still beats every author rule.
    std::vector<MatchedBlock> reordered(blocks.begin(), blocks.end());
    std::ranges::stable_sort(reordered, std::greater(), [](const MatchedBlock& matched) {
      return matched.level == kStyleAttributeLevel ? kOwnTree : matched.level;
    });
    Offer(reordered, true);
  }

  const Winner& operator[](size_t slot) const { return winners_[slot]; }
  const CustomDeclarations& Custom() const { return custom_; }

  // A logical property and its physical twin are one property, which the later declaration sets.
  void MapLogicalProperties(const ComputedStyle& style) {
    for (const Property& logical : Properties().subspan(Longhands().size(), LogicalRows().size())) {
      if (!winners_[IndexOf(logical.id)].declaration) continue;
      Winner& physical = winners_[IndexOf(logical.PhysicalId(style))];
      if (winners_[IndexOf(logical.id)].order > physical.order) physical = winners_[IndexOf(logical.id)];
    }
  }

  // What would have won without the origin or layer that `winner` is in.
  // https://drafts.csswg.org/css-cascade-5/#default
  Winner Reverted(const Winner& winner, DeclarationKind kind, const Longhand& longhand,
                  const ComputedStyle& style) const {
    const CascadeLevel limit =
        kind == DeclarationKind::kRevert ? std::min(winner.level, kPresentationalHintLevel) : winner.level;
    Winner found;
    for (const MatchedBlock& matched : blocks_) {
      if (matched.pseudo != pseudo_ || matched.level >= limit) continue;
      for (const Declaration& declaration : matched.block->Declarations()) {
        if (declaration.property != kCustomProperty && &PropertyOf(declaration.property).Physical(style) == &longhand) {
          found = {.declaration = &declaration, .level = matched.level};
        }
      }
    }
    return found;
  }

 private:
  // Later declarations replace earlier ones. Returns whether any of the other importance was passed over.
  bool Offer(std::span<const MatchedBlock> blocks, bool important) {
    bool passed_over = false;
    for (const MatchedBlock& matched : blocks) {
      if (matched.pseudo != pseudo_) continue;
      for (const Declaration& declaration : matched.block->Declarations()) {
        if (declaration.important != important) {
          passed_over = true;
        } else if (declaration.property == kCustomProperty) {
          custom_[declaration.custom_name] = &declaration;
        } else {
          winners_[IndexOf(declaration.property)] = {&declaration, ++next_order_, matched.level};
        }
      }
    }
    return passed_over;
  }

  std::span<const MatchedBlock> blocks_;
  PseudoElement pseudo_;
  std::array<Winner, kCascadeSlots> winners_ = {};
  CustomDeclarations custom_;
  uint32_t next_order_ = 0;
};

// The user prefers light. https://drafts.csswg.org/css-color-adjust-1/#color-scheme-resolution
bool OffersOnlyDark(const ComputedStyle& style) {
  return std::ranges::contains(style.color_scheme, Atom("dark"_name)) &&
         !std::ranges::contains(style.color_scheme, Atom("light"_name));
}

void ResetUninheritedCustomProperties(ComputedStyle& style, const RegisteredProperties& registered) {
  std::vector<CustomProperties::Entry> initial;
  for (const Atom& name : std::exchange(style.uninherited_custom_properties, {}))
    initial.push_back(registered.InitialEntry(name));
  style.custom_properties = style.custom_properties.With(std::move(initial));
}

void BecomeQueryContainer(ComputedStyle& style, std::optional<SizeF> size) {
  std::vector<QueryContainer> containers(style.query_containers.begin(), style.query_containers.end());
  // An inline-size container grows with its content, which must not restyle that content.
  if (size && style.container_type != ContainerType::kSize) size->height = 0;
  containers.push_back({style.container_name, style.container_type, size});
  style.query_containers = SharedList<QueryContainer>(std::move(containers));
}

// https://drafts.csswg.org/css-pseudo-4/#first-letter-styling
void DropWhatFirstLetterIgnores(ComputedStyle& style) {
  style.display = Display::kInline;
  style.position = Position::kStatic;
  style.width = style.height = Length::Auto();
  style.content = {};
}

// Turns the winners into computed values, in the table's order.
class StyleBuilder {
 public:
  StyleBuilder(Winners& winners, ComputedStyle& style, const ValueContext& context)
      : winners_(winners), style_(style), context_(context) {}

  void ApplyAll(PseudoElement pseudo, bool is_root) {
    if (!winners_.Custom().empty()) {
      style_.custom_properties = ComputeCustomProperties(winners_.Custom(), style_.custom_properties,
                                                         context_.parent->custom_properties, *context_.registered);
      std::vector<Atom> uninherited;
      for (const auto& [name, declaration] : winners_.Custom()) {
        const RegisteredProperties::Registration* registration = context_.registered->Find(name);
        if (registration && !registration->inherits) uninherited.push_back(name);
      }
      style_.uninherited_custom_properties = SharedList<Atom>(std::move(uninherited));
    }
    const std::span<const Longhand> longhands = Longhands();
    for (size_t slot = 0; slot < longhands.size(); ++slot) {
      const Longhand& longhand = longhands[slot];
      // https://drafts.csswg.org/css-lists-3/#marker-properties
      const bool applies = pseudo != PseudoElement::kMarker || longhand.inherits || longhand.name == "content";
      if (winners_[slot].declaration && applies) Apply(longhand, winners_[slot]);
      if (slot == IndexOf(kDirectionProperty)) winners_.MapLogicalProperties(style_);
      if (winners_[slot].declaration && longhand.name == "color-scheme") style_.is_dark = OffersOnlyDark(style_);
      if (slot == IndexOf(kFontSizeProperty) + 1) {
        FitFontSizeToFamily(style_);
        ApplyZoom(style_);
        if (is_root) context_.root = &style_;
      }
    }
  }

 private:
  struct Value {
    DeclarationKind kind;
    TokenStream tokens = {};
  };

  void Apply(const Longhand& longhand, const Winners::Winner& winner) {
    Value value = {DeclarationKind::kUnset};
    if (const Declaration* declaration = winner.declaration) {
      value = {declaration->kind, declaration->value};
      const ParserContext& source = declaration->source->context;
      context_.base_url = source.base_url.get();
      // The quirks never apply to var(). Where they do not belong, the `0` of a shadow would be read as a colour.
      const Property& property = PropertyOf(declaration->property);
      const bool quirks = source.quirks && value.kind == DeclarationKind::kValue;
      context_.allows_unitless_lengths = quirks && property.allows_unitless_lengths;
      context_.allows_hashless_colors = quirks && property.allows_hashless_colors;
      if (value.kind == DeclarationKind::kWithVariables) value = Substitute(*declaration);
    }
    if (value.kind == DeclarationKind::kRevert || value.kind == DeclarationKind::kRevertLayer) {
      Apply(longhand, winners_.Reverted(winner, value.kind, longhand, style_));
      return;
    }
    if (value.kind == DeclarationKind::kValue && longhand.consume(value.tokens, context_, &style_) &&
        value.tokens.AtEnd()) {
      if (winner.level == kUserAgentLevel) NoteUserAgentValue(longhand, winner.declaration->value.Peek());
      return;
    }
    const bool inherits =
        value.kind == DeclarationKind::kInherit || (value.kind != DeclarationKind::kInitial && longhand.inherits);
    style_.inherits_explicitly |= inherits && !longhand.inherits;
    longhand.copy(inherits ? *context_.parent : InitialStyle(), style_);
  }

  // https://html.spec.whatwg.org/#margin-collapsing-quirks, whose "default margins" are those that are given in ems.
  void NoteUserAgentValue(const Longhand& longhand, const Token& value) {
    if (value.value != "em") return;
    style_.has_quirky_margin_top |= longhand.name == "margin-top";
    style_.has_quirky_margin_bottom |= longhand.name == "margin-bottom";
  }

  // A value that turns out invalid is `unset`. https://drafts.csswg.org/css-variables-1/#invalid-variables
  Value Substitute(const Declaration& declaration) {
    // A shorthand's longhands share the work.
    auto done = std::ranges::find(substitutions_, declaration.value.begin(), &Substitution::original);
    if (done == substitutions_.end()) {
      done = substitutions_.insert(done, {.original = declaration.value.begin()});
      done->source = MakeRef<StyleSource>(SubstituteVariables(declaration.value, style_.custom_properties).value_or(""),
                                          ParserContext{});
      if (declaration.pending_shorthand) {
        done->parts =
            Expansion::Of(PropertyOf(*declaration.pending_shorthand), done->source->tokens.Stream(), done->source);
      }
    }
    const TokenStream tokens = done->source->tokens.Stream();
    const DeclarationKind kind = KindOfValue(tokens);
    if (kind != DeclarationKind::kValue || !declaration.pending_shorthand) return {kind, tokens};
    if (!done->parts) return {DeclarationKind::kUnset};
    const std::vector<PropertyId>& longhands = PropertyOf(*declaration.pending_shorthand).longhands;
    const TokenStream part =
        (*done->parts)[std::ranges::find(longhands, declaration.property) - longhands.begin()].value;
    return {part.AtEnd() ? DeclarationKind::kInitial : DeclarationKind::kValue, part};
  }

  struct Substitution {
    const Token* original;
    SourcePtr source = nullptr;
    std::optional<std::vector<Expansion::Part>> parts = std::nullopt;
  };

  Winners& winners_;
  ComputedStyle& style_;
  ValueContext context_;
  std::vector<Substitution> substitutions_;
};

}  // namespace

StylePtr Cascade(const MatchedRules& matched, PseudoElement pseudo, const ComputedStyle* parent, ValueContext context) {
  const RefPtr<ComputedStyle> style = InheritingStyle(parent ? *parent : InitialStyle());
  style->web_fonts = context.web_fonts;
  style->shows_scrollbars = context.viewport.shows_scrollbars && !context.viewport.is_print;
  style->is_under_first_line |= std::ranges::contains(matched.blocks, PseudoElement::kFirstLine, &MatchedBlock::pseudo);
  if (!matched.language.empty()) style->language = matched.language;
  if (pseudo == PseudoElement::kMarker) {
    // https://drafts.csswg.org/css-lists-3/#marker-properties
    style->unicode_bidi = UnicodeBidi::kIsolate;
    style->white_space = WhiteSpace::kPre;
    style->text_transform = TextTransform::kNone;
    style->text_indent = {};
  }
  context.style = style.Get();
  context.parent = parent ? parent : &InitialStyle();
  if (!parent) context.root = &InitialStyle();

  if (!parent) style->custom_properties = context.registered->InitialValues();
  if (!style->uninherited_custom_properties.empty()) ResetUninheritedCustomProperties(*style, *context.registered);

  std::span<const MatchedBlock> blocks = matched.blocks;
  std::vector<MatchedBlock> holding;
  if (std::ranges::any_of(blocks, [](const MatchedBlock& block) { return bool(block.condition); })) {
    std::ranges::copy_if(blocks, std::back_inserter(holding), [&](const MatchedBlock& block) {
      return block.pseudo == pseudo && (!block.condition || block.condition->HoldsInside(*context.parent));
    });
    blocks = holding;
  }
  Winners winners(blocks, pseudo);
  StyleBuilder(winners, *style, context).ApplyAll(pseudo, !parent);
  if (pseudo == PseudoElement::kFirstLetter) DropWhatFirstLetterIgnores(*style);
  // https://drafts.csswg.org/css-position-4/#top-styling
  const bool is_on_top =
      matched.is_in_top_layer && (pseudo == PseudoElement::kNone || pseudo == PseudoElement::kBackdrop);
  if (is_on_top && style->position != Position::kFixed) style->position = Position::kAbsolute;
  if (is_on_top && style->display == Display::kContents) style->display = Display::kBlock;
  if (style->container_type != ContainerType::kNormal || !style->container_name.empty()) {
    BecomeQueryContainer(*style, matched.container_size);
  }
  AdjustStyle(*style, parent);
  return style;
}

}  // namespace bulkhead::css
