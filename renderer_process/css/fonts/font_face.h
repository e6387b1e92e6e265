#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "renderer_process/css/fonts/font_descriptors.h"
#include "renderer_process/loader/fetcher.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::dom {
class Document;
}

namespace bulkhead::css {

struct AtRule;

// Steps that wait for fonts. The promises that script sees are made of these.
class FontObserver : public GcObject {
 public:
  virtual void OnSettled() = 0;
};

// A face from a @font-face rule or from script. It is fetched when text first needs it, or script asks.
// https://drafts.csswg.org/css-font-loading/#fontface-interface
class FontFace final : public ScriptObject {
 public:
  enum class Status : uint8_t { kUnloaded, kLoading, kLoaded, kError };

  // Null without a family and a source.
  static FontFace* FromRule(dom::Document& document, const AtRule& rule);

  explicit FontFace(dom::Document& document);
  std::string_view InterfaceName() const override { return "FontFace"; }
  void Trace(Visitor* visitor) const override;

  // By their index in FontDescriptors().
  const std::string& Descriptor(size_t index) const { return texts_[index]; }
  DomResult<void> SetDescriptor(size_t index, const std::string& text);
  void SetSources(std::vector<FontFaceSource> sources) { sources_ = std::move(sources); }

  Status GetStatus() const { return status_; }
  std::string_view StatusName() const;
  // Only with kError.
  const DomError& Error() const { return error_; }
  const text::WebFacePtr& Face();

  // Each of these does nothing unless the face is unloaded.
  void Load();
  void LoadFromBytes(std::string bytes);
  void Refuse(DomError error);

  // It is told once, of the end of the load.
  void AddObserver(FontObserver& observer) { observers_.emplace_back(&observer); }
  // For the `loaded` promise.
  Member<GcObject>& ScriptState() { return script_state_; }

 private:
  void TrySource(size_t index);
  void Finish(std::shared_ptr<const text::Typeface> typeface);
  void DidChange();

  Member<dom::Document> document_;
  std::array<std::string, kFontDescriptorCount> texts_;
  text::WebFace description_;
  text::WebFacePtr face_;
  std::vector<FontFaceSource> sources_;
  Status status_ = Status::kUnloaded;
  DomError error_{DomError::kNetwork, "A network error occurred."};
  std::unique_ptr<loader::FetchHandle> fetch_;
  std::vector<Member<FontObserver>> observers_;
  Member<GcObject> script_state_;
};

}  // namespace bulkhead::css
