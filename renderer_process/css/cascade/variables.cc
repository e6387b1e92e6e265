#include "renderer_process/css/cascade/variables.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace bulkhead::css {
namespace {

// Each variable may use the one before it twice, so both the text and the chain need a limit.
// https://drafts.csswg.org/css-variables-1/#long-variables
constexpr size_t kMaxSubstitutedSize = size_t{2} << 20;
constexpr size_t kMaxVariableChain = 128;

using VariableLookup = std::function<const std::string*(const Atom& name)>;

// Text is tokenized again after substitution, so a comment keeps `var(--n)px` from becoming one token.
void AppendApart(std::string& out, std::string_view piece) {
  const auto may_join = [](char c, std::string_view punctuation) {
    return IsAsciiAlphanumeric(c) || !IsAscii(c) || punctuation.contains(c);
  };
  if (!out.empty() && !piece.empty() && may_join(out.back(), "-_.#@+") && may_join(piece[0], "-_.%(\\")) out += "/**/";
  out += piece;
}

bool AppendSubstituted(TokenStream value, const VariableLookup& lookup, std::string& out) {
  bool is_valid = true;
  const Token* run_start = value.begin();
  for (const Token* token = value.begin(); token != value.end() && out.size() <= kMaxSubstitutedSize;) {
    if (!token->IsFunction("var")) {
      ++token;
      continue;
    }
    AppendApart(out, TokenStream(run_start, token).Source());
    TokenStream arguments = TokenStream::ContentsOf(*token);
    if (const std::string* text = lookup(Atom::FromUtf8(arguments.Next().value))) {
      AppendApart(out, *text);
    } else {
      is_valid &= arguments.TakeDelim(',') && AppendSubstituted(arguments, lookup, out);
    }
    run_start = token += token->extent;
  }
  AppendApart(out, TokenStream(run_start, value.end()).Source());
  return is_valid && out.size() <= kMaxSubstitutedSize;
}

// An element's own custom properties may refer to each other, so each is computed when it is first needed.
class CustomPropertyResolver {
 public:
  CustomPropertyResolver(const CustomDeclarations& declared, const CustomProperties& inherited,
                         const CustomProperties& parent, const RegisteredProperties& registered)
      : declared_(declared), inherited_(inherited), parent_(parent), registered_(registered) {}

  const std::string* Resolve(const Atom& name) {
    const auto declaration = declared_.find(name);
    if (declaration == declared_.end()) return inherited_.Find(name);
    const Declaration::Kind kind = declaration->second->kind;
    if (kind == Declaration::Kind::kInitial) {
      const RegisteredProperties::Registration* registration = registered_.Find(name);
      return registration && registration->initial_value ? &*registration->initial_value : nullptr;
    }
    if (kind == Declaration::Kind::kInherit) return parent_.Find(name);
    if (kind != Declaration::Kind::kValue && kind != Declaration::Kind::kWithVariables) return inherited_.Find(name);

    const auto [slot, is_new] = results_.try_emplace(name);
    Result& result = slot->second;
    if (is_new && in_progress_.size() < kMaxVariableChain) {
      in_progress_.push_back(&result);
      result.is_valid = AppendSubstituted(
          declaration->second->value, [this](const Atom& used) { return Resolve(used); }, result.text);
      in_progress_.pop_back();
    }
    // https://drafts.csswg.org/css-variables-1/#cycles
    for (auto at = std::ranges::find(in_progress_, &result); at != in_progress_.end(); ++at) (*at)->is_cyclic = true;
    if (result.is_valid && !result.is_cyclic) return &result.text;
    return registered_.Find(name) ? inherited_.Find(name) : nullptr;
  }

 private:
  struct Result {
    std::string text;
    bool is_valid = false;
    bool is_cyclic = false;
  };

  const CustomDeclarations& declared_;
  const CustomProperties& inherited_;
  const CustomProperties& parent_;
  const RegisteredProperties& registered_;
  std::unordered_map<Atom, Result> results_;
  std::vector<Result*> in_progress_;
};

}  // namespace

CustomProperties ComputeCustomProperties(const CustomDeclarations& declared, const CustomProperties& inherited,
                                         const CustomProperties& parent, const RegisteredProperties& registered) {
  CustomPropertyResolver resolver(declared, inherited, parent, registered);
  std::vector<CustomProperties::Entry> entries;
  for (const auto& [name, declaration] : declared) {
    const std::string* text = resolver.Resolve(name);
    entries.push_back({name, text != nullptr, text ? *text : ""});
  }
  return inherited.With(std::move(entries));
}

std::optional<std::string> SubstituteVariables(TokenStream value, const CustomProperties& properties) {
  std::string text;
  if (!AppendSubstituted(value, [&](const Atom& name) { return properties.Find(name); }, text)) return std::nullopt;
  return text;
}

}  // namespace bulkhead::css
