#include "renderer_process/html/parser/tokenizer.h"

#include <gtest/gtest.h>

#include <map>
#include <string>

#include "base/unicode.h"
#include "tests/support/json.h"

namespace bulkhead::html {
namespace {

namespace json = testing::json;

std::u16string TextOfCase(const json::value& value, bool double_escaped) {
  std::u16string text = Utf8ToUtf16(testing::TextOf(value));
  for (size_t at = 0; double_escaped && (at = text.find(u"\\u", at)) != std::u16string::npos; ++at) {
    text.replace(at, 6, 1, static_cast<char16_t>(std::stoi(Utf16ToUtf8(text.substr(at + 2, 4)), nullptr, 16)));
  }
  return text;
}

// Expected and actual tokens are both written in this form. Characters run together, as in the cases.
class TokenLog {
 public:
  const std::u16string& Text() const { return text_; }

  void Add(const Token& token) {
    std::map<std::u16string, std::u16string> attributes;
    for (const dom::Attribute& attribute : token.attributes)
      attributes[attribute.name.View().ToUtf16()] = attribute.value.ToUtf16();
    switch (token.type) {
      case TokenType::kCharacters: text_ += token.text; break;
      case TokenType::kComment: text_ += u"{comment " + std::u16string(token.text) + u"}"; break;
      case TokenType::kStartTag: AddStartTag(token.name.View().ToUtf16(), attributes, token.self_closing); break;
      case TokenType::kEndTag: text_ += u"{end " + token.name.View().ToUtf16() + u"}"; break;
      case TokenType::kDoctype: AddDoctype(token.doctype); break;
      case TokenType::kEndOfFile: break;
    }
  }

  void Add(const json::array& token, bool double_escaped) {
    const auto text = [&](const json::value& value) {
      return value.is_null() ? std::nullopt : std::optional(TextOfCase(value, double_escaped));
    };
    if (token[0] == "Character") text_ += *text(token[1]);
    if (token[0] == "Comment") text_ += u"{comment " + *text(token[1]) + u"}";
    if (token[0] == "EndTag") text_ += u"{end " + *text(token[1]) + u"}";
    if (token[0] == "DOCTYPE") AddDoctype({text(token[1]), text(token[2]), text(token[3]), !token[4].as_bool()});
    if (token[0] != "StartTag") return;
    std::map<std::u16string, std::u16string> attributes;
    for (const auto& [name, value] : token[2].as_object()) attributes[*text(json::value(name))] = *text(value);
    AddStartTag(*text(token[1]), attributes, token.size() > 3 && token[3].as_bool());
  }

 private:
  void AddStartTag(const std::u16string& name, const std::map<std::u16string, std::u16string>& attributes,
                   bool closes) {
    text_ += u"{start " + name;
    for (const auto& [key, value] : attributes) text_.append(u" ").append(key).append(u"=").append(value);
    text_ += closes ? u" /}" : u"}";
  }

  void AddDoctype(const Doctype& doctype) {
    text_ += doctype.force_quirks ? u"{quirky doctype" : u"{doctype";
    for (const auto& part : {doctype.name, doctype.public_id, doctype.system_id})
      text_ += u"|" + part.value_or(u"null");
    text_ += u"}";
  }

  std::u16string text_;
};

std::u16string Tokenize(std::u16string_view text, size_t chunk, Tokenizer tokenizer = {}) {
  TokenLog log;
  InputStream input;
  for (size_t at = 0;; at += chunk) {
    at < text.size() ? input.Append(text.substr(at, chunk)) : input.Close();
    while (const Token* token = tokenizer.Next(input)) {
      if (token->type == TokenType::kEndOfFile) return log.Text();
      log.Add(*token);
    }
  }
}

TEST(TokenizerTest, PassesHtml5libWholeAndCharacterByCharacter) {
  const std::optional<std::string> folder = testing::SharedData("html5lib/tokenizer");
  if (!folder) GTEST_SKIP();
  using enum Tokenizer::State;
  const std::map<std::string, Tokenizer::State> states = {
      {"Data state", kData},       {"PLAINTEXT state", kPlainText},    {"RCDATA state", kRcdata},
      {"RAWTEXT state", kRawText}, {"Script data state", kScriptData}, {"CDATA section state", kCdataSection}};

  int count = 0;
  for (const std::string& path : testing::ListFiles(*folder, ".test")) {
    const json::value file = testing::ReadJson(path);
    for (const json::value& entry : file.at("tests").as_array()) {
      ++count;
      const json::object& test = entry.as_object();
      const bool double_escaped = test.contains("doubleEscaped");
      const std::u16string input = TextOfCase(test.at("input"), double_escaped);
      TokenLog expected;
      for (const json::value& token : test.at("output").as_array()) expected.Add(token.as_array(), double_escaped);

      const json::array initial =
          test.contains("initialStates") ? test.at("initialStates").as_array() : json::array{"Data state"};
      for (const json::value& state : initial) {
        Tokenizer tokenizer;
        tokenizer.SetState(states.at(testing::TextOf(state)));
        if (test.contains("lastStartTag"))
          tokenizer.SetLastStartTag(Atom::FromUtf8(testing::TextOf(test.at("lastStartTag"))));
        for (const size_t chunk : {size_t{1}, input.size() + 1}) {
          const std::u16string actual = Tokenize(input, chunk, tokenizer);
          EXPECT_TRUE(actual == expected.Text())
              << test.at("description") << " in " << state << ", by " << chunk << ": " << Utf16ToUtf8(actual)
              << " is not " << Utf16ToUtf8(expected.Text());
        }
      }
    }
  }
  EXPECT_GT(count, 6000);
}

TEST(TokenizerTest, ReadsTagsReferencesAndComments) {
  EXPECT_EQ(Utf16ToUtf8(Tokenize(u"<A HREF='?a&copy=1&amp;b' x=1 x=2/>&notin;&not\r\n<!--c--></a>", 3)),
            "{start a href=?a&copy=1&b x=1}∉¬\n{comment c}{end a}");
}

TEST(TokenizerTest, DropsDuplicatesAmongVeryManyAttributes) {
  std::string tag = "<p";
  for (int index = 0; index < 200; ++index) tag += " a" + std::to_string(index % 100) + "=" + std::to_string(index);
  InputStream input;
  input.Append(DomString::FromUtf8(tag + ">"));
  Tokenizer tokenizer;
  const Token* token = tokenizer.Next(input);
  ASSERT_EQ(token->attributes.size(), 100u);
  EXPECT_EQ(token->attributes.back().value.ToUtf8(), "99");
}

TEST(InputStreamTest, CountsLinesOfTheSourceButNotOfWrittenText) {
  InputStream input;
  input.Append("a\r\nbc");
  input.Advance(3);
  input.Prepend(u"\n\n\n\n\n");
  input.Advance(6);
  EXPECT_EQ(input.Position().line, 1u);
  EXPECT_EQ(input.Position().column, 2u);
}

}  // namespace
}  // namespace bulkhead::html
