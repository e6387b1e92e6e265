// Generated content, counters and list markers.
// https://drafts.csswg.org/css-content-3/ and https://drafts.csswg.org/css-lists-3/
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css::grammar {
namespace {

constexpr std::string_view kQuoteKeywords = "open-quote close-quote no-open-quote no-close-quote";
constexpr auto kFirstQuoteType = static_cast<size_t>(ContentItem::Type::kOpenQuote);

// Any name is a valid counter style, and one that is not defined counts in decimal.
std::optional<CounterStyle> ConsumeCounterStyle(TokenStream& stream, ValueContext& context) {
  if (const std::optional<CounterStyle> known = kKeyword<CounterStyle>.parse(stream, context)) return known;
  return IsCustomIdent(stream.Next()) ? std::optional(CounterStyle::kDecimal) : std::nullopt;
}

std::optional<ContentItem> ParseContentFunction(ContentItem::Type type, TokenStream arguments, ValueContext& context) {
  const Token& name = arguments.Next();
  if (!IsCustomIdent(name)) return std::nullopt;
  const bool is_attribute = type == ContentItem::Type::kAttribute;
  ContentItem item = {.type = type, .name = Atom::FromUtf8(is_attribute ? ToAsciiLower(name.value) : name.value)};
  if (type == ContentItem::Type::kCounters) {
    if (!arguments.TakeDelim(',') || arguments.Peek().type != TokenType::kString) return std::nullopt;
    item.text = DomString::FromUtf8(arguments.Next().value);
  }
  if (!is_attribute && arguments.TakeDelim(',')) {
    const std::optional<CounterStyle> style = ConsumeCounterStyle(arguments, context);
    if (!style) return std::nullopt;
    item.style = *style;
  }
  return arguments.AtEnd() ? std::optional(item) : std::nullopt;
}

std::optional<ContentItem> ConsumeContentItem(TokenStream& stream, ValueContext& context) {
  using enum ContentItem::Type;
  if (const Token* text = stream.Take(TokenType::kString)) return ContentItem{.text = DomString::FromUtf8(text->value)};
  if (const auto quote = ConsumeOneOf(stream, kQuoteKeywords)) {
    return ContentItem{.type = static_cast<ContentItem::Type>(kFirstQuoteType + *quote)};
  }
  if (const auto arguments = stream.TakeFunction("attr")) return ParseContentFunction(kAttribute, *arguments, context);
  if (const auto arguments = stream.TakeFunction("counter")) return ParseContentFunction(kCounter, *arguments, context);
  if (const auto arguments = stream.TakeFunction("counters"))
    return ParseContentFunction(kCounters, *arguments, context);
  const std::optional<StyleImage> image = kImageOrNone.parse(stream, context);
  if (!image || image->IsNone()) return std::nullopt;
  return ContentItem{.type = kImage, .image = *image};
}

std::optional<Content> ParseContent(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("normal")) return Content{};
  if (stream.TakeIdent("none")) return Content{.is_none = true};
  std::vector<ContentItem> items;
  do {
    std::optional<ContentItem> item = ConsumeContentItem(stream, context);
    if (!item) return std::nullopt;
    items.push_back(*std::move(item));
  } while (!stream.AtEnd() && !stream.Peek().IsDelim('/'));
  // What follows a slash is for speech alone.
  if (stream.TakeDelim('/')) {
    do {
      if (!ConsumeContentItem(stream, context)) return std::nullopt;
    } while (!stream.AtEnd());
  }
  return Content{.items = SharedList<ContentItem>(std::move(items))};
}

std::string SerializeContentItem(const ContentItem& item, const ComputedStyle& style) {
  std::string arguments = SerializeIdentifier(item.name.ToUtf8());
  if (item.type == ContentItem::Type::kCounters) AppendPart(arguments, SerializeString(item.text.ToUtf8()), ", ");
  if (item.style != CounterStyle::kDecimal) AppendPart(arguments, NameOf(item.style), ", ");
  switch (item.type) {
    case ContentItem::Type::kString: return SerializeString(item.text.ToUtf8());
    case ContentItem::Type::kAttribute: return "attr(" + arguments + ")";
    case ContentItem::Type::kCounter: return "counter(" + arguments + ")";
    case ContentItem::Type::kCounters: return "counters(" + arguments + ")";
    case ContentItem::Type::kImage: return kImageOrNone.serialize(item.image, style);
    default: return std::string(NameAt(kQuoteKeywords, static_cast<size_t>(item.type) - kFirstQuoteType));
  }
}

std::optional<Quotes> ParseQuotes(TokenStream& stream, ValueContext&) {
  if (stream.TakeIdent("auto")) return Quotes{};
  if (stream.TakeIdent("none")) return Quotes{.is_auto = false};
  std::vector<DomString> marks;
  while (const Token* mark = stream.Take(TokenType::kString)) marks.push_back(DomString::FromUtf8(mark->value));
  if (marks.empty() || marks.size() % 2 != 0) return std::nullopt;
  return Quotes{.is_auto = false, .marks = SharedList<DomString>(std::move(marks))};
}

template <int kDefault>
constexpr Grammar<SharedList<CounterChange>> kCounterChanges = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<SharedList<CounterChange>> {
      if (stream.TakeIdent("none")) return SharedList<CounterChange>();
      std::vector<CounterChange> changes;
      do {
        const Token& name = stream.Next();
        if (!IsCustomIdent(name) || name.IsIdent("none")) return std::nullopt;
        changes.push_back({Atom::FromUtf8(name.value), ConsumeInteger(stream, context).value_or(kDefault)});
      } while (!stream.AtEnd());
      return SharedList<CounterChange>(std::move(changes));
    },
    [](const SharedList<CounterChange>& changes, const ComputedStyle&) {
      std::string text = changes.empty() ? "none" : "";
      for (const auto& [name, value] : changes) {
        AppendPart(text, SerializeIdentifier(name.ToUtf8()) + " " + std::to_string(value));
      }
      return text;
    }};

}  // namespace

constexpr Grammar<Content> kContent = {ParseContent,
                                       [](const Content& content, const ComputedStyle& style) -> std::string {
                                         if (content.items.empty()) return content.is_none ? "none" : "normal";
                                         std::string text;
                                         for (const ContentItem& item : content.items)
                                           AppendPart(text, SerializeContentItem(item, style));
                                         return text;
                                       }};

constexpr Grammar<ListStyleType> kListStyleType = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<ListStyleType> {
      if (const Token* text = stream.Take(TokenType::kString)) {
        return ListStyleType{CounterStyle::kString, DomString::FromUtf8(text->value)};
      }
      return ConsumeCounterStyle(stream, context).transform([](CounterStyle style) { return ListStyleType{style}; });
    },
    [](const ListStyleType& type, const ComputedStyle&) {
      return type.style == CounterStyle::kString ? SerializeString(type.text.ToUtf8())
                                                 : std::string(NameOf(type.style));
    }};

constexpr Grammar<Quotes> kQuotes = {ParseQuotes, [](const Quotes& quotes, const ComputedStyle&) -> std::string {
                                       if (quotes.marks.empty()) return quotes.is_auto ? "auto" : "none";
                                       std::string text;
                                       for (const DomString& mark : quotes.marks)
                                         AppendPart(text, SerializeString(mark.ToUtf8()));
                                       return text;
                                     }};

constexpr Grammar<SharedList<CounterChange>> kCountersFromZero = kCounterChanges<0>;
constexpr Grammar<SharedList<CounterChange>> kCountersByOne = kCounterChanges<1>;

}  // namespace bulkhead::css::grammar
