#include "plugin_process/pdf/pdf_document.h"

#include <poppler/cpp/poppler-page-renderer.h>
#include <poppler/cpp/poppler-page.h>
#include <unistd.h>

#include <cstdlib>

#include "base/files.h"

namespace bulkhead::plugin {
namespace {

constexpr double kCssPixelsPerInch = 96;
constexpr double kPointsPerInch = 72;
// ISO 32000-1, annex C.2.
constexpr double kLargestPageInPoints = 14400;

SizeF SizeOfPage(const poppler::page& page) {
  const auto side = [](double points) {
    return static_cast<float>(std::fmin(std::fmax(points, 3), kLargestPageInPoints) * kCssPixelsPerInch /
                              kPointsPerInch);
  };
  const SizeF size = {side(page.page_rect().width()), side(page.page_rect().height())};
  const bool is_turned =
      page.orientation() == poppler::page::landscape || page.orientation() == poppler::page::seascape;
  return is_turned ? SizeF{size.height, size.width} : size;
}

}  // namespace

std::vector<std::string> PdfDocument::SetUpLibrary() {
  poppler::set_debug_error_function([](const std::string&, void*) {}, nullptr);
  // The tables of East Asian encodings.
  poppler::set_data_dir(DataPath("poppler"));
  // A PDF need not bring its fonts.
  const bool has_system_fonts = access("/etc/fonts/fonts.conf", R_OK) == 0 && access("/usr/share/fonts", R_OK) == 0;
  setenv("FONTCONFIG_FILE", has_system_fonts ? "/etc/fonts/fonts.conf" : DataPath("fonts/fonts.conf").c_str(), 0);
  return {DataPath("poppler"), DataPath("fonts"),        "/etc/fonts",           "/usr/share/fontconfig",
          "/usr/share/fonts",  "/usr/local/share/fonts", "/var/cache/fontconfig"};
}

std::expected<std::unique_ptr<PdfDocument>, std::string> PdfDocument::Open(std::string bytes) {
  if (bytes.empty()) return std::unexpected("This PDF is an empty file.");
  auto pdf = std::make_unique<PdfDocument>(std::move(bytes));
  if (!pdf->document_) return std::unexpected("This file is damaged, or is not a PDF.");
  if (pdf->document_->is_locked()) return std::unexpected("This PDF is locked with a password.");
  for (int index = 0; index < pdf->document_->pages(); ++index) {
    const std::unique_ptr<poppler::page> page(pdf->document_->create_page(index));
    if (!page) break;
    pdf->page_sizes_.push_back(SizeOfPage(*page));
  }
  if (pdf->page_sizes_.empty()) return std::unexpected("This PDF is damaged: it has no pages.");
  return pdf;
}

PdfDocument::PdfDocument(std::string bytes)
    : bytes_(std::move(bytes)),
      document_(poppler::document::load_from_raw_data(bytes_.data(), static_cast<int>(bytes_.size()))) {}

PdfDocument::~PdfDocument() = default;

std::string PdfDocument::Title() const {
  const poppler::byte_array title = document_->get_title().to_utf8();
  return {title.begin(), title.end()};
}

std::shared_ptr<const Tile> PdfDocument::Render(size_t page_index, float scale, const Rect& part) const {
  const std::unique_ptr<poppler::page> page(document_->create_page(static_cast<int>(page_index)));
  poppler::page_renderer renderer;
  renderer.set_render_hints(poppler::page_renderer::antialiasing | poppler::page_renderer::text_antialiasing);
  const double dots_per_inch = kCssPixelsPerInch * scale;
  const poppler::image image =
      renderer.render_page(page.get(), dots_per_inch, dots_per_inch, part.x, part.y, part.width, part.height);
  if (!image.is_valid() || image.width() > part.width || image.height() > part.height) return nullptr;
  return Tile::Create({image.width(), image.height()},
                      {image.const_data(), static_cast<size_t>(image.bytes_per_row()) * image.height()});
}

}  // namespace bulkhead::plugin
