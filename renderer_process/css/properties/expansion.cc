#include "renderer_process/css/properties/expansion.h"

namespace bulkhead::css {

Expansion::Expansion(const Property& property, const SourcePtr& source)
    : property_(property),
      source_(source),
      context_{.allows_unitless_lengths = source->context.quirks && property.allows_unitless_lengths,
               .allows_hashless_colors = source->context.quirks && property.allows_hashless_colors},
      parts_(property.longhands.size()) {}

std::optional<std::vector<Expansion::Part>> Expansion::Of(const Property& property, TokenStream value,
                                                          const SourcePtr& source) {
  if (value.AtEnd()) return std::nullopt;
  Expansion expansion(property, source);
  const bool is_valid = property.shorthand ? property.shorthand->expand(value, expansion) : expansion.Consume(0, value);
  if (!is_valid || !value.AtEnd()) return std::nullopt;
  return std::move(expansion.parts_);
}

bool Expansion::Consume(size_t index, TokenStream& stream) {
  const TokenStream start = stream;
  if (!PropertyOf(property_.longhands[index]).Physical().consume(stream, context_, nullptr)) return false;
  parts_[index] = {stream.Since(start), source_};
  return true;
}

void Expansion::SetText(size_t index, std::string text) {
  SourcePtr source = MakeRef<StyleSource>(std::move(text), source_->context);
  parts_[index] = {source->tokens.Stream(), std::move(source)};
}

}  // namespace bulkhead::css
