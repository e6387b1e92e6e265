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
// For all of one element's variables together.
constexpr size_t kMaxTotalSubstitutedSize = size_t{16} << 20;

using VariableLookup = std::function<const std::string*(const Atom& name)>;

// Text is tokenized again after substitution, so a comment keeps `var(--n)px` from becoming one token.
void AppendApart(std::string& out, std::string_view piece) {
  const auto may_join = [](char c, std::string_view punctuation) {
    return IsAsciiAlphanumeric(c) || !IsAscii(c) || punctuation.contains(c);
  };
  if (!out.empty() && !piece.empty() && may_join(out.back(), "-_.#@+") && may_join(piece[0], "-_.%(\\")) out += "/**/";
  out += piece;
}

// No notch or keyboard covers any of the viewport. https://drafts.csswg.org/css-env-1/#environment
const std::string* FindInEnvironment(std::string_view name) {
  static const std::string zero = "0px";
  return name.starts_with("safe-area-") || name.starts_with("keyboard-inset-") ? &zero : nullptr;
}

bool AppendSubstituted(TokenStream value, const VariableLookup& lookup, std::string& out) {
  bool is_valid = true;
  const Token* run_start = value.begin();
  for (const Token* token = value.begin(); token != value.end() && out.size() <= kMaxSubstitutedSize;) {
    if (!token->IsFunction("var") && !token->IsFunction("env")) {
      ++token;
      continue;
    }
    AppendApart(out, TokenStream(run_start, token).Source());
    TokenStream arguments = TokenStream::ContentsOf(*token);
    const std::string_view name = arguments.Next().value;
    if (const std::string* text = token->IsFunction("var") ? lookup(Atom::FromUtf8(name)) : FindInEnvironment(name)) {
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
    if (is_new && in_progress_.size() < kMaxVariableChain &&
        (kind == Declaration::Kind::kValue || substituted_size_ < kMaxTotalSubstitutedSize)) {
      in_progress_.push_back(&result);
      result.is_valid = AppendSubstituted(
          declaration->second->value, [this](const Atom& used) { return Resolve(used); }, result.text);
      in_progress_.pop_back();
      substituted_size_ += result.text.size();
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
  size_t substituted_size_ = 0;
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
