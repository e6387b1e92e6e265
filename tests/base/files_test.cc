#include "base/files.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "tests/support/temp_folder.h"

namespace bulkhead {

TEST(FilesTest, ReplacingAFileKeepsItsLinkAndItsPrivacy) {
  namespace fs = std::filesystem;
  const testing::TempFolder folder;
  const std::string file = folder.Write("file", "old");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(file, folder.PathOf("link"));
  ASSERT_TRUE(WriteFileAtomically(folder.PathOf("link"), "new"));
  EXPECT_EQ(ReadFile(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.Path()), {}), 2);
}

TEST(FilesTest, ErrorsNameTheCause) {
  const testing::TempFolder folder;
  EXPECT_EQ(WriteFileAtomically(folder.PathOf("none/file"), "").error(), "No such file or directory");
  EXPECT_EQ(CheckWritable(folder.Path()).error(), "Is a directory");
  const std::string huge = folder.Write("huge", "");
  std::filesystem::resize_file(huge, size_t{2} << 30);
  EXPECT_EQ(ReadFile(huge).error(), "File too large: the limit is 1 GiB");
}

}  // namespace bulkhead
