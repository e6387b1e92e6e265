#include "renderer_process/html/parser/tokenizer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/ascii.h"
#include "renderer_process/html/parser/doctype.h"

namespace bulkhead::html {
namespace {

constexpr std::u16string_view kReplacementCharacter = u"\uFFFD";

// The sets of characters that end a run. U+0000 is in all of them.
enum Stop : uint8_t {
  kStopsText = 1 << 0,
  kStopsEscapedText = 1 << 1,  // Also comments and CDATA sections.
  kStopsTagName = 1 << 2,
  kStopsAttributeName = 1 << 3,
  kStopsDoubleQuoted = 1 << 4,
  kStopsSingleQuoted = 1 << 5,
  kStopsUnquoted = 1 << 6,
  kStopsDeclaration = 1 << 7,
};

constexpr auto kStops = [] {
  std::array<uint8_t, 128> stops = {0xFF};
  const auto add = [&](uint8_t set, std::string_view characters) {
    for (const char c : characters) stops[c] |= set;
  };
  add(kStopsText, "<&");
  add(kStopsEscapedText, "<-]");
  add(kStopsTagName | kStopsAttributeName, "\t\n\f />ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  add(kStopsAttributeName, "=");
  add(kStopsDoubleQuoted, "\"&");
  add(kStopsSingleQuoted, "'&");
  add(kStopsUnquoted, "\t\n\f >&");
  add(kStopsDeclaration, ">");
  return stops;
}();

}  // namespace

Token* Tokenizer::Next(InputStream& input) {
  const std::u16string_view unread = input.Unread();
  at_ = unread.data();
  end_ = at_ + unread.size();
  input_closed_ = input.IsClosed();

  Step step = Step::kContinue;
  while (step == Step::kContinue) step = at_ == end_ ? EndOfInput() : RunState();
  input.Advance(at_ - unread.data());
  return step == Step::kEmit ? &token_ : nullptr;
}

// Each state may count on one character of input.
Tokenizer::Step Tokenizer::RunState() {
  switch (state_) {
    case State::kData: return Data();
    case State::kRcdata:
    case State::kRawText:
    case State::kScriptData:
    case State::kPlainText:
    case State::kScriptDataEscaped:
    case State::kScriptDataDoubleEscaped: return TextContent();
    case State::kCdataSection: return CdataSection();
    case State::kTagName: return TagName();
    case State::kBeforeAttributeName: return BeforeAttributeName();
    case State::kAttributeName: return AttributeName();
    case State::kAfterAttributeName: return AfterAttributeName();
    case State::kBeforeAttributeValue: return BeforeAttributeValue();
    case State::kAttributeValueDoubleQuoted:
    case State::kAttributeValueSingleQuoted:
    case State::kAttributeValueUnquoted: return AttributeValue();
    case State::kSelfClosingStartTag: return SelfClosingStartTag();
    case State::kBogusComment:
    case State::kDoctype: return UpToGreaterThanSign();
    case State::kCommentStart: return CommentStart();
    case State::kComment: return Comment();
  }
  std::unreachable();
}

// An unfinished comment or doctype is emitted, but an unfinished tag is lost.
Tokenizer::Step Tokenizer::EndOfInput() {
  if (!input_closed_) return Step::kWait;
  switch (state_) {
    case State::kBogusComment:
    case State::kCommentStart:
    case State::kComment:
    case State::kDoctype: return EmitComment(0);
    default: token_.type = TokenType::kEndOfFile; return Step::kEmit;
  }
}

Tokenizer::Step Tokenizer::Data() {
  switch (*at_) {
    case '<': return TagOpen();
    case '&': return EmitCharacterReference();
    case '\0': return EmitInput(1);
    default: return EmitInput(RunLength(kStopsText));
  }
}

// With the end tag open state.
Tokenizer::Step Tokenizer::TagOpen() {
  const std::u16string_view rest = Rest();
  if (rest.size() == 1 || rest == u"</") return input_closed_ ? EmitInput(rest.size()) : Step::kWait;
  if (IsAsciiAlpha(rest[1])) return BeginTag(TokenType::kStartTag);
  switch (rest[1]) {
    case '/':
      if (IsAsciiAlpha(rest[2])) return BeginTag(TokenType::kEndTag);
      return rest[2] == '>' ? Advance(3, State::kData) : Advance(2, State::kBogusComment);
    case '!': return MarkupDeclarationOpen();
    case '?': return Advance(1, State::kBogusComment);
    default: return EmitInput(1);
  }
}

Tokenizer::Step Tokenizer::MarkupDeclarationOpen() {
  const Match comment = LookingAt("<!--");
  const Match doctype = LookingAt("<!doctype", /*ignore_case=*/true);
  const Match cdata = cdata_allowed_ ? LookingAt("<![CDATA[") : Match::kNo;
  if (comment == Match::kYes) return Advance(4, State::kCommentStart);
  if (doctype == Match::kYes) return Advance(9, State::kDoctype);
  if (cdata == Match::kYes) return Advance(9, State::kCdataSection);
  return std::max({comment, doctype, cdata}) == Match::kUndecided ? Step::kWait : Advance(2, State::kBogusComment);
}

// The RCDATA, RAWTEXT, PLAINTEXT and script data states.
Tokenizer::Step Tokenizer::TextContent() {
  const bool escaped = state_ == State::kScriptDataEscaped || state_ == State::kScriptDataDoubleEscaped;
  if (*at_ == '\0') return EmitText(kReplacementCharacter, 1);
  if (*at_ == '&' && state_ == State::kRcdata) return EmitCharacterReference();
  if (*at_ == '<' && state_ != State::kPlainText) return LessThanSignInText();
  if (*at_ == '-' && escaped) {
    const Match close = LookingAt("-->");
    if (close == Match::kUndecided) return Step::kWait;
    if (close == Match::kYes) state_ = State::kScriptData;
  }
  return EmitInput(std::max<size_t>(1, RunLength(escaped ? kStopsEscapedText : kStopsText)));
}

// Old pages wrap scripts in "<!--" and write "<script>...</script>" inside, so there that end tag must not count.
Tokenizer::Step Tokenizer::LessThanSignInText() {
  if (state_ != State::kScriptDataDoubleEscaped) {
    const Match end_tag = last_start_tag_.empty() ? Match::kNo : LookingAtTag("</", last_start_tag_);
    if (end_tag == Match::kUndecided) return Step::kWait;
    if (end_tag == Match::kYes) return BeginTag(TokenType::kEndTag);
  }

  const auto switch_on = [&](Match match, State next) {
    if (match == Match::kYes) state_ = next;
    return match == Match::kUndecided ? Step::kWait : EmitInput(1);
  };
  switch (state_) {
    case State::kScriptData: return switch_on(LookingAt("<!--"), State::kScriptDataEscaped);
    case State::kScriptDataEscaped: return switch_on(LookingAtTag("<", "script"_name), State::kScriptDataDoubleEscaped);
    case State::kScriptDataDoubleEscaped:
      return switch_on(LookingAtTag("</", "script"_name), State::kScriptDataEscaped);
    default: return EmitInput(1);
  }
}

Tokenizer::Step Tokenizer::CdataSection() {
  switch (LookingAt("]]>")) {
    case Match::kYes: return Advance(3, State::kData);
    case Match::kUndecided: return Step::kWait;
    default: return EmitInput(std::max<size_t>(1, RunLength(kStopsEscapedText)));
  }
}

Tokenizer::Step Tokenizer::TagName() {
  if (!ReadName(kStopsTagName, token_.name)) return Step::kContinue;
  return *at_ == '>' ? EmitTag() : Advance(0, State::kBeforeAttributeName);
}

// The state after a quoted value differs from this one only in its parse errors.
Tokenizer::Step Tokenizer::BeforeAttributeName() {
  if (!SkipWhitespace()) return Step::kContinue;
  switch (*at_) {
    case '>': return EmitTag();
    case '/': return Advance(1, State::kSelfClosingStartTag);
    case '=': buffer_ = u"="; return Advance(1, State::kAttributeName);
    default: return Advance(0, State::kAttributeName);
  }
}

Tokenizer::Step Tokenizer::AttributeName() {
  Atom name;
  if (!ReadName(kStopsAttributeName, name)) return Step::kContinue;
  AddAttribute(std::move(name));
  return *at_ == '=' ? Advance(1, State::kBeforeAttributeValue) : Advance(0, State::kAfterAttributeName);
}

Tokenizer::Step Tokenizer::AfterAttributeName() {
  if (!SkipWhitespace()) return Step::kContinue;
  return *at_ == '=' ? Advance(1, State::kBeforeAttributeValue) : Advance(0, State::kBeforeAttributeName);
}

Tokenizer::Step Tokenizer::BeforeAttributeValue() {
  if (!SkipWhitespace()) return Step::kContinue;
  switch (*at_) {
    case '"': return Advance(1, State::kAttributeValueDoubleQuoted);
    case '\'': return Advance(1, State::kAttributeValueSingleQuoted);
    default: return Advance(0, State::kAttributeValueUnquoted);
  }
}

Tokenizer::Step Tokenizer::AttributeValue() {
  const bool unquoted = state_ == State::kAttributeValueUnquoted;
  const Stop quote = state_ == State::kAttributeValueDoubleQuoted ? kStopsDoubleQuoted : kStopsSingleQuoted;
  std::u16string_view value(at_, RunLength(unquoted ? kStopsUnquoted : quote));
  at_ += value.size();

  // A value that is one run is copied once, straight from the input.
  const bool ends = at_ != end_ && *at_ != '&' && *at_ != '\0';
  if (!ends || !buffer_.empty()) value = buffer_.append(value);
  if (ends) {
    if (!attribute_is_duplicate_) token_.attributes.back().value = values_.Get(value);
    buffer_.clear();
    return Advance(unquoted ? 0 : 1, State::kBeforeAttributeName);
  }
  if (at_ == end_) return Step::kContinue;
  if (*at_ == '\0') {
    buffer_ += kReplacementCharacter;
    return Advance(1, state_);
  }
  reference_ = ReadCharacterReference(Rest(), input_closed_, /*in_attribute=*/true);
  buffer_ += reference_.Text();
  return reference_.consumed ? Advance(reference_.consumed, state_) : Step::kWait;
}

Tokenizer::Step Tokenizer::SelfClosingStartTag() {
  if (*at_ != '>') return Advance(0, State::kBeforeAttributeName);
  token_.self_closing = true;
  return EmitTag();
}

// The bogus comment and DOCTYPE states.
Tokenizer::Step Tokenizer::UpToGreaterThanSign() {
  if (*at_ == '>') return EmitComment(1);
  const size_t length = RunLength(kStopsDeclaration);
  buffer_ += length ? std::u16string_view(at_, length) : kReplacementCharacter;
  return Advance(std::max<size_t>(1, length), state_);
}

Tokenizer::Step Tokenizer::CommentStart() {
  if (*at_ == '>') return EmitComment(1);
  switch (LookingAt("->")) {
    case Match::kYes: return EmitComment(2);
    case Match::kUndecided: return Step::kWait;
    default: return Advance(0, State::kComment);
  }
}

Tokenizer::Step Tokenizer::Comment() {
  if (*at_ == '-') {
    const std::u16string_view rest = Rest();
    if (rest.starts_with(u"-->")) return EmitComment(3);
    if (rest.starts_with(u"--!>")) return EmitComment(4);
    // The end of the file completes a terminator that has begun.
    if (std::u16string_view(u"--!").starts_with(rest)) return input_closed_ ? EmitComment(rest.size()) : Step::kWait;
  }
  const size_t length = std::max<size_t>(1, RunLength(kStopsEscapedText));
  buffer_ += *at_ ? std::u16string_view(at_, length) : kReplacementCharacter;
  return Advance(length, State::kComment);
}

Tokenizer::Step Tokenizer::Advance(size_t count, State state) {
  at_ += count;
  state_ = state;
  return Step::kContinue;
}

Tokenizer::Step Tokenizer::BeginTag(TokenType type) {
  token_.type = type;
  token_.self_closing = false;
  token_.attributes.clear();
  return Advance(type == TokenType::kStartTag ? 1 : 2, State::kTagName);
}

Tokenizer::Step Tokenizer::EmitTag() {
  if (token_.type == TokenType::kStartTag) last_start_tag_ = token_.name;
  if (!attribute_names_.empty()) attribute_names_ = {};
  Advance(1, State::kData);
  return Step::kEmit;
}

// Or the doctype, whose text is gathered in the same way.
Tokenizer::Step Tokenizer::EmitComment(size_t terminator_length) {
  comment_.swap(buffer_);
  buffer_.clear();
  token_.text = comment_;
  token_.type = state_ == State::kDoctype ? TokenType::kDoctype : TokenType::kComment;
  if (state_ == State::kDoctype) token_.doctype = ReadDoctype(comment_, /*closed=*/terminator_length > 0);
  Advance(terminator_length, State::kData);
  return Step::kEmit;
}

Tokenizer::Step Tokenizer::EmitText(std::u16string_view text, size_t consumed) {
  token_.type = TokenType::kCharacters;
  token_.text = text;
  at_ += consumed;
  return Step::kEmit;
}

Tokenizer::Step Tokenizer::EmitCharacterReference() {
  reference_ = ReadCharacterReference(Rest(), input_closed_, /*in_attribute=*/false);
  return reference_.consumed ? EmitText(reference_.Text(), reference_.consumed) : Step::kWait;
}

// Of attributes with one name, the first wins.
void Tokenizer::AddAttribute(Atom name) {
  constexpr size_t kMaxSearched = 32;
  if (token_.attributes.size() < kMaxSearched) {
    attribute_is_duplicate_ = token_.FindAttribute(name) != nullptr;
  } else {
    if (attribute_names_.empty()) {
      for (const dom::Attribute& attribute : token_.attributes) attribute_names_.insert(attribute.name);
    }
    attribute_is_duplicate_ = !attribute_names_.insert(name).second;
  }
  if (!attribute_is_duplicate_) token_.attributes.push_back({.name = std::move(name), .value = {}});
}

// Reads on in a tag's or an attribute's name. True once it is complete, with the character after it still unread.
bool Tokenizer::ReadName(uint8_t stops, Atom& name) {
  std::u16string_view run(at_, RunLength(stops));
  at_ += run.size();
  const bool ends = at_ != end_ && *at_ != '\0' && !IsAsciiAlpha(*at_);
  if (!ends || !buffer_.empty()) run = buffer_.append(run);
  if (ends) {
    name = names_.Get(run);
    buffer_.clear();
  } else if (at_ != end_) {
    buffer_ += *at_ ? ToAsciiLower(*at_) : kReplacementCharacter.front();
    ++at_;
  }
  return ends;
}

// False if the input ran out.
bool Tokenizer::SkipWhitespace() {
  while (at_ != end_ && IsAsciiWhitespace(*at_)) ++at_;
  return at_ != end_;
}

size_t Tokenizer::RunLength(uint8_t stops) const {
  const char16_t* end = at_;
  while (end != end_ && (*end >= kStops.size() || !(kStops[*end] & stops))) ++end;
  return end - at_;
}

Tokenizer::Match Tokenizer::LookingAt(std::string_view text, bool ignore_case) const {
  for (size_t i = 0; i < text.size(); ++i) {
    if (at_ + i == end_) return input_closed_ ? Match::kNo : Match::kUndecided;
    if ((ignore_case ? ToAsciiLower(at_[i]) : at_[i]) != static_cast<unsigned char>(text[i])) return Match::kNo;
  }
  return Match::kYes;
}

// Whether `opening` and the whole of the tag name `name` come next.
Tokenizer::Match Tokenizer::LookingAtTag(std::string_view opening, const Atom& name) const {
  if (const Match match = LookingAt(opening); match != Match::kYes) return match;
  const DomStringView letters = name.View();
  const char16_t* at = at_ + opening.size();
  for (size_t i = 0; at != end_; ++at, ++i) {
    if (i == letters.size()) return IsAsciiWhitespace(*at) || *at == '/' || *at == '>' ? Match::kYes : Match::kNo;
    if (ToAsciiLower(*at) != letters[i]) return Match::kNo;
  }
  return input_closed_ ? Match::kNo : Match::kUndecided;
}

}  // namespace bulkhead::html
