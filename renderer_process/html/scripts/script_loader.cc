#include "renderer_process/html/scripts/script_loader.h"

#include <utility>

#include "base/ascii.h"
#include "base/http/mime_type.h"
#include "renderer_process/dom/content_security.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/html/parser/document_parser.h"
#include "renderer_process/html/scripts/script_runner.h"
#include "renderer_process/loader/potential_cors_request.h"

namespace bulkhead::html {
namespace {

// Why a response must not run as a script, or nothing.
// https://fetch.spec.whatwg.org/#should-response-to-request-be-blocked-due-to-mime-type?
std::optional<std::string> ObjectionToScript(const loader::FetchResult& result) {
  if (!result) return result.error();
  if (!result->IsOk()) return "status " + std::to_string(result->status);
  if (result->body.size() > DomString::kMaxLength) return "it is too long";
  const std::string& type = result->mime_type;
  const std::vector<std::string> options = result->headers.GetAndSplit("X-Content-Type-Options");
  const bool is_strict = !options.empty() && EqualsIgnoringAsciiCase(options.front(), std::string_view("nosniff"));
  const bool is_media = type.starts_with("audio/") || type.starts_with("image/") || type.starts_with("video/");
  if (is_strict ? !IsJavaScriptMimeType(type) : is_media || type == "text/csv") return "its type is '" + type + "'";
  return std::nullopt;
}

DomString DecodeScript(const loader::Response& response, const dom::Element& element) {
  // Departure: editors give UTF-16 a byte order mark, so a script without one is not in it even if its page is.
  std::optional<Encoding> of_page = Encoding::ForLabel(element.NodeDocument().CharacterSet());
  if (of_page && of_page->IsUtf16()) of_page.reset();
  const Encoding encoding =
      Encoding::ForLabel(response.charset)
          .or_else([&] { return Encoding::ForLabel(element.AttributeValue("charset"_name).ToUtf8()); })
          .value_or(of_page.value_or(Encoding::Utf8()));
  if (encoding == Encoding::Utf8() && IsAscii(response.body)) return DomString::FromLatin1(response.body);
  return DomString(encoding.Decode(response.body));
}

// A script without `crossorigin` is fetched with credentials, but its imports are not.
void PassOnFetchOptions(const loader::Request& request, dom::ClassicScript& script) {
  script.nonce = request.metadata.nonce;
  script.referrer_policy = request.referrer_policy;
  if (request.mode == loader::RequestMode::kCors) script.credentials = request.credentials;
}

}  // namespace

ScriptType ClassifyScript(const DomString* type, const DomString* language) {
  if (type ? type->empty() : !language || language->empty()) return ScriptType::kClassic;
  const std::string name = ToAsciiLower(type ? TrimAsciiWhitespace(*type).ToUtf8() : "text/" + language->ToUtf8());
  if (IsJavaScriptMimeType(name)) return ScriptType::kClassic;
  if (name == "importmap") return ScriptType::kImportMap;
  return name == "module" ? ScriptType::kModule : ScriptType::kDataBlock;
}

// https://html.spec.whatwg.org/#create-a-potential-cors-request
loader::Request ScriptRequest(Url url, const DomString* cross_origin, ScriptType type) {
  const DomString anonymous;
  if (!cross_origin && type == ScriptType::kModule) cross_origin = &anonymous;
  return loader::PotentialCorsRequest(std::move(url), loader::Destination::kScript, cross_origin);
}

void ScriptLoader::Trace(Visitor* visitor) const {
  visitor->Trace(element_);
  visitor->Trace(document_);
  visitor->Trace(module_);
}

void ScriptLoader::MarkParserInserted(bool in_fragment) {
  parser_inserted_ = true;
  force_async_ = false;
  already_started_ = in_fragment;
}

void ScriptLoader::DidGainContent() {
  if (!parser_inserted_) Prepare(nullptr);
}

void ScriptLoader::Prepare(DocumentParser* parser, TextPosition position) {
  // 1-4. If the parser's script turns out to have nothing to run, another script may still give it something.
  if (already_started_) return;
  if (std::exchange(parser_inserted_, false) && !element_->Has("async"_name)) force_async_ = true;

  // 5-13.
  DomString text = element_->ChildText();
  const DomString* source = Source();
  if ((!source && text.empty()) || !element_->IsConnected()) return;
  type_ = ClassifyScript(element_->FindAttribute("type"_name),
                         element_->IsHtml() ? element_->FindAttribute("language"_name) : nullptr);
  if (type_ == ScriptType::kDataBlock) return;

  // 14-21.
  if (parser) MarkParserInserted(/*in_fragment=*/false);
  already_started_ = true;
  document_ = &HtmlDocument::Of(*element_);
  if (!document_->ScriptingEnabled() || (parser && &parser->GetDocument() != document_)) return;
  dom::ModuleHost* modules = type_ == ScriptType::kClassic ? nullptr : document_->Host()->Modules();
  if (type_ == ScriptType::kClassic ? element_->Has("nomodule"_name) || IsForAnotherEvent() : !modules) return;
  if (source) return Fetch(*source, parser);
  if (!dom::AllowsInlineElement(*element_, "script-src-elem", text, parser != nullptr)) return;
  if (type_ == ScriptType::kImportMap) return modules->RegisterImportMap(text);

  dom::ClassicScript script = {.source = std::move(text),
                               .url = document_->GetUrl().Href(),
                               .line = position.line,
                               .column = position.column,
                               .base_url = document_->BaseUrl().Href()};
  const loader::Request options = RequestFor({}, parser != nullptr);
  PassOnFetchOptions(options, script);
  if (modules) return modules->FetchImportsOf(script, /*is_inline=*/true, options.credentials, AwaitModule(parser));

  // 36. An inline script runs at once, unless it could ask about styles that are still on their way.
  script_ = std::move(script);
  ready_ = true;
  const bool waits = parser && parser->ScriptNestingLevel() <= 1 && document_->HasStyleSheetBlockingScripts();
  waits ? parser->BlockOn(*this) : Execute();
}

// 35. When it will run. A module is deferred unless it says otherwise.
ScriptLoader::Schedule ScriptLoader::TakeTurn(DocumentParser* parser) {
  document_->BeginLoadDelay();
  if (element_->Has("async"_name) || force_async_) return Schedule::kAsync;
  if (!parser) {
    document_->GetScriptRunner().QueueInOrder(*this);
    return Schedule::kInOrder;
  }
  if (type_ == ScriptType::kModule || element_->Has("defer"_name)) {
    document_->GetScriptRunner().Defer(*this);
    return Schedule::kDeferred;
  }
  parser->BlockOn(*this);
  return Schedule::kBlocking;
}

dom::ModuleHost::GraphCallback ScriptLoader::AwaitModule(DocumentParser* parser) {
  // Weak, as the realm holds the callback. The document holds the script until it is ready.
  document_->GetScriptRunner().KeepWhileLoading(*this);
  return [self = WeakPersistent<ScriptLoader>(this), schedule = TakeTurn(parser)](dom::ModuleScript* module) {
    ScriptLoader* loader = self.Get();
    if (!loader || !loader->document_->ScriptingEnabled()) return;
    loader->document_->GetScriptRunner().DidLoad(*loader);
    loader->module_ = module;
    loader->BecomeReady(schedule);
  };
}

loader::Request ScriptLoader::RequestFor(Url url, bool is_parser_inserted) const {
  loader::Request request = ScriptRequest(std::move(url), element_->FindAttribute("crossorigin"_name), type_);
  request.metadata = {dom::NonceOf(*element_), element_->AttributeValue("integrity"_name).ToUtf8(), is_parser_inserted};
  request.referrer_policy = ReferrerPolicyIn(element_->FindAttribute("referrerpolicy"_name));
  return request;
}

void ScriptLoader::Fetch(const DomString& source, DocumentParser* parser) {
  const std::optional<Url> url = TrimAsciiWhitespace(source).empty() ? std::nullopt : document_->ParseUrl(source);
  if (!url || type_ == ScriptType::kImportMap) return document_->FireEventSoon(*element_, "error"_name);
  external_ = true;
  const loader::Request request = RequestFor(*url, parser != nullptr);
  if (type_ == ScriptType::kModule) return document_->Host()->Modules()->FetchGraph(request, AwaitModule(parser));
  const Schedule schedule = TakeTurn(parser);
  fetch_ = document_->Host()->GetFetcher().Start(
      request, {.on_done = [self = Persistent<ScriptLoader>(this), request, schedule](loader::FetchResult result) {
        self->DidFetch(std::move(result), request, schedule);
      }});
}

void ScriptLoader::DidFetch(loader::FetchResult result, const loader::Request& request, Schedule schedule) {
  if (!document_->ScriptingEnabled()) return;
  if (const std::optional<std::string> objection = ObjectionToScript(result)) {
    document_->Host()->Warn("Failed to load the script " + request.url.Href() + ": " + *objection);
  } else {
    script_ = {.source = DecodeScript(*result, *element_),
               .url = result->url.Href(),
               .muted_errors = result->type == loader::ResponseType::kOpaque};
    // An import must not give away where another origin's script was redirected to.
    if (script_->muted_errors) script_->base_url = "about:blank";
    PassOnFetchOptions(request, *script_);
  }
  BecomeReady(schedule);
}

void ScriptLoader::BecomeReady(Schedule schedule) {
  ready_ = true;

  switch (schedule) {
    case Schedule::kAsync: Execute(); break;
    case Schedule::kInOrder: document_->GetScriptRunner().RunInOrderScripts(); break;
    default: document_->RunUnblockedScripts(); break;
  }
  document_->EndLoadDelay();
}

void ScriptLoader::Execute() {
  if (&element_->NodeDocument() != document_ || !document_->ScriptingEnabled()) return;
  if (!script_ && !module_) {
    element_->FireEvent("error"_name);
    return;
  }
  ScriptRunner& runner = document_->GetScriptRunner();
  module_ ? runner.Run(*module_.Release()) : runner.Run(*element_, *std::exchange(script_, std::nullopt), external_);
  if (external_) element_->FireEvent("load"_name);
}

const DomString* ScriptLoader::Source() const {
  if (element_->IsHtml()) return element_->FindAttribute("src"_name);
  for (const dom::Attribute& attribute : element_->Attributes()) {
    if (attribute.LocalName() == "href"_name) return &attribute.value;
  }
  return nullptr;
}

// <script for=button event=onclick> was Internet Explorer's way to write a handler.
bool ScriptLoader::IsForAnotherEvent() const {
  if (!element_->Has("event"_name) || !element_->Has("for"_name)) return false;
  const auto is = [this](KnownName name, DomStringView value) {
    return EqualsIgnoringAsciiCase(TrimAsciiWhitespace(*element_->FindAttribute(name)), value);
  };
  return !is("for"_name, "window") || !(is("event"_name, "onload") || is("event"_name, "onload()"));
}

}  // namespace bulkhead::html
