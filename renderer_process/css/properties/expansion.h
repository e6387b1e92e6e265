#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer_process/css/properties/property.h"
#include "renderer_process/css/properties/style_source.h"

namespace bulkhead::css {

// A property's value as it is being shared out among its longhands, which are numbered as in its row.
class Expansion {
 public:
  struct Part {
    TokenStream value;  // Empty where the shorthand leaves the longhand at its initial value.
    SourcePtr source;
  };

  // Absent if `value`, which is in `source`, is not valid for `property`.
  static std::optional<std::vector<Part>> Of(const Property& property, TokenStream value, const SourcePtr& source);

  size_t Size() const { return parts_.size(); }
  bool Has(size_t index) const { return !parts_[index].value.AtEnd(); }
  ValueContext& Context() { return context_; }

  // Gives a longhand what its own grammar takes from the stream, if anything.
  bool Consume(size_t index, TokenStream& stream);
  void Copy(size_t from, size_t to) { parts_[to] = parts_[from]; }
  void SetText(size_t index, std::string text);

  // Steps over one value of `grammar`, and gives its tokens.
  std::optional<TokenStream> Span(const auto& grammar, TokenStream& stream) {
    const TokenStream start = stream;
    return grammar.Consume(stream, context_) ? std::optional(stream.Since(start)) : std::nullopt;
  }

 private:
  Expansion(const Property& property, const SourcePtr& source);

  const Property& property_;
  const SourcePtr& source_;
  ValueContext context_;
  std::vector<Part> parts_;
};

}  // namespace bulkhead::css
