#include "browser_process/devices/clipboard.h"

#include <gtest/gtest.h>

namespace bulkhead::browser {

TEST(ClipboardTest, MarkupLastsUntilAnotherProgramCopies) {
  std::string desktop;
  Clipboard clipboard;
  clipboard.BackWith({[&] { return desktop; }, [&](const std::string& text) { desktop = text; }});
  proto::TransferData data;
  for (const char* type : {"text/html", "text/plain"}) {
    proto::TransferData::Item& item = *data.add_items();
    item.set_type(type);
    item.set_data(type);
  }
  clipboard.Write(data);
  EXPECT_EQ(desktop, "text/plain");
  EXPECT_EQ(clipboard.Read().items_size(), 2);
  desktop = "other";
  ASSERT_EQ(clipboard.Read().items_size(), 1);
  EXPECT_EQ(clipboard.Read().items(0).data(), "other");
}

}  // namespace bulkhead::browser
