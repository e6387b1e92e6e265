#include "renderer_process/css/fonts/font_face.h"

#include "renderer_process/css/fonts/font_face_set.h"
#include "renderer_process/css/sheets/style_sheet.h"
#include "renderer_process/css/syntax/parser.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/text/font_cache.h"

namespace bulkhead::css {

FontFace* FontFace::FromRule(dom::Document& document, const AtRule& rule) {
  auto* face = Make<FontFace>(document);
  const TokenList tokens(rule.body);
  TokenStream stream = tokens.Stream();
  while (const std::optional<RawItem> item = ConsumeItem(stream, ListKind::kDeclarations)) {
    const auto* declaration = std::get_if<RawDeclaration>(&*item);
    if (!declaration || declaration->important) continue;
    const std::string name = ToAsciiLower(declaration->name);
    if (name == "src") {
      face->sources_ = ParseFontSources(declaration->value, rule.context.base_url.get()).value_or(face->sources_);
    } else if (const auto row = std::ranges::find(FontDescriptors(), name, &FontDescriptor::name);
               row != FontDescriptors().end()) {
      std::ignore =
          face->SetDescriptor(row - FontDescriptors().begin(), std::string(declaration->value.Trimmed().Source()));
    }
  }
  return face->description_.family.empty() || face->sources_.empty() ? nullptr : face;
}

FontFace::FontFace(dom::Document& document) : document_(&document) {
  std::ranges::transform(FontDescriptors(), texts_.begin(),
                         [](const FontDescriptor& row) { return std::string(row.initial); });
}

void FontFace::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(document_);
  TraceAll(visitor, observers_);
  visitor->Trace(script_state_);
}

DomResult<void> FontFace::SetDescriptor(size_t index, const std::string& text) {
  const FontDescriptor& row = FontDescriptors()[index];
  const TokenList tokens(text);
  TokenStream stream = tokens.Stream();
  text::WebFace changed = description_;
  const bool is_valid = row.parse(stream, changed) && stream.AtEnd();
  // Script may name a family anything at all.
  if (!is_valid && index == 0) changed.family = text;
  if (!is_valid && index != 0)
    return Fail(DomError::kSyntax, "'" + text + "' is not a valid " + std::string(row.name) + ".");
  description_ = std::move(changed);
  texts_[index] = index == 0 ? description_.family : text;
  DidChange();
  return {};
}

std::string_view FontFace::StatusName() const {
  return std::array{"unloaded", "loading", "loaded", "error"}[std::to_underlying(status_)];
}

const text::WebFacePtr& FontFace::Face() {
  if (face_) return face_;
  auto face = std::make_shared<text::WebFace>(description_);
  if (status_ <= Status::kLoading) {
    face->start_loading = [self = WeakPersistent<FontFace>(this)] {
      if (self) self->Load();
    };
  }
  return face_ = std::move(face);
}

void FontFace::Load() {
  if (status_ != Status::kUnloaded) return;
  status_ = Status::kLoading;
  FontFaceSet::From(*document_).WillLoad(*this);
  TrySource(0);
}

// Layout is who asks for most faces, so nothing may change until a later task.
void FontFace::TrySource(size_t index) {
  const FontFaceSource* source = index < sources_.size() && document_->Host() ? &sources_[index] : nullptr;
  if (!source || !source->url) {
    std::shared_ptr<const text::Typeface> local =
        source ? text::FontCache::Current().MatchFullName(source->local_name) : nullptr;
    if (source && !local) return TrySource(index + 1);
    return FontFaceSet::From(*document_).Post([self = Persistent(this), local] { self->Finish(local); });
  }
  // A local page may embed a font as it may an image.
  const bool is_file = source->url->Scheme() == "file";
  loader::Request request = {.url = *source->url,
                             .mode = is_file ? loader::RequestMode::kNoCors : loader::RequestMode::kCors,
                             .credentials = loader::CredentialsMode::kSameOrigin,
                             .destination = loader::Destination::kFont};
  auto on_done = [self = Persistent(this), index](loader::FetchResult result) {
    auto typeface = result && result->IsOk() ? text::Typeface::FromWebFont(std::move(result->body)) : nullptr;
    typeface ? self->Finish(std::move(typeface)) : self->TrySource(index + 1);
  };
  fetch_ = document_->Host()->GetFetcher().Start(std::move(request), {.on_done = std::move(on_done)});
}

void FontFace::LoadFromBytes(std::string bytes) {
  if (status_ != Status::kUnloaded) return;
  error_ = {DomError::kSyntax, "The bytes are no font that can be used."};
  Finish(text::Typeface::FromWebFont(std::move(bytes)));
}

void FontFace::Refuse(DomError error) {
  if (status_ != Status::kUnloaded) return;
  error_ = std::move(error);
  Finish(nullptr);
}

void FontFace::Finish(std::shared_ptr<const text::Typeface> typeface) {
  status_ = typeface ? Status::kLoaded : Status::kError;
  description_.typeface = std::move(typeface);
  DidChange();
  RootedVector<FontObserver> observers;
  observers.Items().swap(observers_);
  for (FontObserver* observer : observers) observer->OnSettled();
  FontFaceSet::From(*document_).DidLoad(*this);
}

void FontFace::DidChange() {
  if (std::exchange(face_, nullptr)) FontFaceSet::From(*document_).FacesChanged();
}

}  // namespace bulkhead::css
