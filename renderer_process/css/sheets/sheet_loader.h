#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/encoding.h"
#include "base/http/referrer_policy.h"
#include "renderer_process/css/sheets/style_sheet.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::css {

// Holds the sheet of one <style> or <link>, and fetches it and all that it imports.
class SheetLoader {
 public:
  // `done(ok)` is called once nothing is left to fetch, perhaps at once. It may destroy the loader.
  SheetLoader(dom::Document& document, std::move_only_function<void(bool ok)> done);

  // Call one of them, once.
  void StartWithSheet(std::shared_ptr<StyleSheet> sheet);
  // Imports take only its referrer policy.
  void StartWithRequest(loader::Request request);

  // Null while anything is on its way, and if the sheet itself failed.
  std::shared_ptr<StyleSheet> Sheet() const { return pending_ == 0 ? sheet_ : nullptr; }

 private:
  // What a sheet passes on to those that it imports.
  struct Importer {
    std::optional<Encoding> encoding;
    std::vector<std::string> chain = {};  // The addresses that led here, to catch a cycle.
  };

  void Fetch(loader::Request request, std::shared_ptr<StyleSheet>& destination, Importer importer);
  void DidFetch(const loader::FetchResult& result, std::shared_ptr<StyleSheet>& destination, Importer importer);
  void FetchImports(StyleSheet& sheet, const Importer& importer);
  void FinishIfIdle();

  dom::Document& document_;
  std::move_only_function<void(bool ok)> done_;
  std::shared_ptr<StyleSheet> sheet_;
  std::vector<std::unique_ptr<loader::FetchHandle>> fetches_;
  std::optional<ReferrerPolicy> referrer_policy_;
  size_t pending_ = 0;
  bool ok_ = true;
};

}  // namespace bulkhead::css
