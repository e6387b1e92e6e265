#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>

#include "renderer_process/html/parser/character_reference.h"
#include "renderer_process/html/parser/input_stream.h"
#include "renderer_process/html/parser/string_cache.h"
#include "renderer_process/html/parser/token.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#tokenization
// It departs from the standard's form, but not its results, in three ways. Characters are taken in runs. The states
// that only count off a fixed string, such as "-->" or "</script", are replaced by looking ahead, and waiting where
// the input is cut short. And parse errors are not reported, as they change nothing.
class Tokenizer {
 public:
  enum class State : uint8_t {
    kData,
    kRcdata,
    kRawText,
    kScriptData,
    kPlainText,
    kScriptDataEscaped,
    kScriptDataDoubleEscaped,
    kCdataSection,
    kTagName,
    kBeforeAttributeName,
    kAttributeName,
    kAfterAttributeName,
    kBeforeAttributeValue,
    kAttributeValueDoubleQuoted,
    kAttributeValueSingleQuoted,
    kAttributeValueUnquoted,
    kSelfClosingStartTag,
    kBogusComment,
    kCommentStart,
    kComment,
    kDoctype,
  };

  // Null when more input is needed. A closed stream ends with an end-of-file token.
  Token* Next(InputStream& input);

  State GetState() const { return state_; }
  void SetState(State state) { state_ = state; }
  // The name that ends RCDATA, raw text or script data. Each start tag sets it.
  void SetLastStartTag(Atom name) { last_start_tag_ = std::move(name); }
  // "<![CDATA[" opens a section only in SVG and MathML.
  void AllowCdata(bool allowed) { cdata_allowed_ = allowed; }

 private:
  enum class Step : uint8_t { kContinue, kEmit, kWait };
  enum class Match : uint8_t { kNo, kYes, kUndecided };

  Step RunState();
  Step EndOfInput();

  Step Data();
  Step TagOpen();
  Step MarkupDeclarationOpen();
  Step TextContent();
  Step LessThanSignInText();
  Step CdataSection();

  Step TagName();
  Step BeforeAttributeName();
  Step AttributeName();
  Step AfterAttributeName();
  Step BeforeAttributeValue();
  Step AttributeValue();
  Step SelfClosingStartTag();

  Step UpToGreaterThanSign();
  Step CommentStart();
  Step Comment();

  Step Advance(size_t count, State state);
  Step BeginTag(TokenType type);
  Step EmitTag();
  Step EmitComment(size_t terminator_length);
  Step EmitText(std::u16string_view text, size_t consumed);
  Step EmitInput(size_t count) { return EmitText({at_, count}, count); }
  Step EmitCharacterReference();
  void AddAttribute(Atom name);
  bool ReadName(uint8_t stops, Atom& name);
  bool SkipWhitespace();
  size_t RunLength(uint8_t stops) const;
  std::u16string_view Rest() const { return {at_, end_}; }
  Match LookingAt(std::string_view text, bool ignore_case = false) const;
  Match LookingAtTag(std::string_view opening, const Atom& name) const;

  const char16_t* at_ = nullptr;
  const char16_t* end_ = nullptr;
  bool input_closed_ = false;
  bool cdata_allowed_ = false;
  bool attribute_is_duplicate_ = false;
  State state_ = State::kData;
  Token token_;
  Atom last_start_tag_;
  std::u16string buffer_;  // The name, value or comment so far.
  std::u16string comment_;
  CharacterReference reference_;
  StringCache<Atom> names_;
  StringCache<DomString> values_;
  std::unordered_set<Atom> attribute_names_;  // Filled only for a tag with very many.
};

}  // namespace bulkhead::html
