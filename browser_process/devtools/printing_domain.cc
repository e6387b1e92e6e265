// Page.printToPDF.

#include "base/base64.h"
#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/server.h"
#include "browser_process/tabs/printing.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser::devtools {
namespace {

using Inches = const std::optional<double>&;
using Switch = const std::optional<bool>&;

void PrintPage(Session& session, Call call, Switch landscape, Switch has_header, Switch has_backgrounds,
               const std::optional<double>& scale, Inches width, Inches height, Inches top, Inches right, Inches bottom,
               Inches left, const std::optional<std::string>& ranges, Switch prefers_css_size,
               const std::optional<std::string>& transfer_mode) {
  if (has_header.value_or(false) || prefers_css_size.value_or(false)) {
    return call.Fail("displayHeaderFooter and preferCSSPageSize are not supported", kInvalidParams);
  }
  proto::PrintSettings settings = DefaultPrintSettings();
  // 200 inches is the most that a PDF page can have.
  bool is_in_range = true;
  const auto points = [&](Inches inches, float otherwise) {
    is_in_range &= inches.value_or(0) >= 0 && inches.value_or(0) <= 200;
    return inches && is_in_range ? static_cast<float>(*inches * 72) : otherwise;
  };
  SizeF paper = {points(width, settings.paper_width()), points(height, settings.paper_height())};
  if (landscape.value_or(false)) std::swap(paper.width, paper.height);
  settings.set_paper_width(paper.width);
  settings.set_paper_height(paper.height);
  settings.set_margin_top(points(top, settings.margin_top()));
  settings.set_margin_right(points(right, settings.margin_right()));
  settings.set_margin_bottom(points(bottom, settings.margin_bottom()));
  settings.set_margin_left(points(left, settings.margin_left()));
  settings.set_has_backgrounds(has_backgrounds.value_or(false));
  if (!is_in_range) return call.Fail("The paper's sides and margins are from 0 to 200 inches", kInvalidParams);
  if (paper.width < settings.margin_left() + settings.margin_right() + 6 ||
      paper.height < settings.margin_top() + settings.margin_bottom() + 6) {
    return call.Fail("invalid print parameters: content area is empty", kInvalidParams);
  }
  if (scale.value_or(1) < 0.1 || scale.value_or(1) > 2)
    return call.Fail("scale is outside of [0.1 - 2] range", kInvalidParams);
  settings.set_scale(static_cast<float>(scale.value_or(1)));
  if (!ReadPageRanges(ranges.value_or(""), settings))
    return call.Fail("pageRanges: Page range syntax error", kInvalidParams);

  PrintToPdf(session.Page().GetTab().MainFrame(), settings,
             [call = std::move(call), &server = session.GetServer(), link = session.GetLink(), id = session.Id(),
              returns_stream = transfer_mode == "ReturnAsStream"](auto pdf) mutable {
               if (!pdf) return call.Fail(pdf.error().message);
               if (!returns_stream) return call.Reply({{"data", Base64Encode(*pdf)}});
               if (Session* asker = server.FindSession(link.get(), id)) {
                 call.Reply({{"data", ""}, {"stream", asker->OpenStream({std::move(*pdf), /*is_text=*/false})}});
               }
             });
}

}  // namespace

Domain PrintingDomain() {
  return {PageMethod(
      "Page.printToPDF", PrintPage,
      {"landscape", "displayHeaderFooter", "printBackground", "scale", "paperWidth", "paperHeight", "marginTop",
       "marginRight", "marginBottom", "marginLeft", "pageRanges", "preferCSSPageSize", "transferMode"})};
}

}  // namespace bulkhead::browser::devtools
