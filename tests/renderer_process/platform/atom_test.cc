#include "renderer_process/platform/atom.h"

#include <gtest/gtest.h>

#include "base/thread.h"

namespace bulkhead {

TEST(AtomTest, TextFindsItsKnownName) {
  const Atom atom(DomStringView(std::u16string_view(u"only-in-a-case-label")));
  switch (atom.Known()) {
    case "only-in-a-case-label"_name: break;
    default: FAIL();
  }
  EXPECT_EQ(Atom("span"_name).ToUtf8(), "span");
}

TEST(AtomTest, OtherNamesAreEqualByText) {
  const Atom first = Atom::FromUtf8("größe-名");
  EXPECT_EQ(first, Atom::FromUtf8("größe-名"));
  EXPECT_NE(first, Atom::FromUtf8("größe"));
  EXPECT_EQ(first.Known(), KnownName::kOther);
  EXPECT_EQ(first.ToUtf8(), "größe-名");
}

TEST(AtomTest, EmptyHasOneForm) {
  EXPECT_EQ(Atom(), Atom::FromUtf8(""));
  EXPECT_EQ(Atom(), ""_name);
  EXPECT_TRUE(Atom().View().empty());
}

TEST(AtomTest, LowerCasingReachesKnownNames) { EXPECT_EQ(Atom::FromUtf8("SPAN").ToAsciiLower(), "span"_name); }

TEST(AtomTest, EachThreadHasItsOwnTable) {
  const Atom here = Atom::FromUtf8("unheard-of");
  const void* elsewhere = nullptr;
  Thread("other").Runner().Post([&] { elsewhere = Atom::FromUtf8("unheard-of").String().Identity(); });
  EXPECT_NE(elsewhere, nullptr);
  EXPECT_NE(elsewhere, here.String().Identity());
}

}  // namespace bulkhead
