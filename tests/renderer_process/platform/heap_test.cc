#include "tests/support/heap.h"

#include <gtest/gtest.h>

#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead {

struct Link final : ScriptObject {
  std::string_view InterfaceName() const override { return "Link"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    visitor->Trace(next);
  }
  Member<Link> next;
};

TEST(HeapTest, CollectsACycleOnceItsRootGoes) {
  RootedVector<Link> roots;
  roots.push_back(Make<Link>());
  roots[0]->next = Make<Link>();
  roots[0]->next->next = roots[0];
  const WeakPersistent<Link> second = roots[0]->next.Get();
  testing::CollectGarbage();
  EXPECT_TRUE(second);
  roots.clear();
  testing::CollectGarbage();
  EXPECT_FALSE(second);
}

TEST(DomErrorTest, TravelsAsAValue) {
  const DomResult<int> result = std::unexpected(DomError::kSyntax);
  EXPECT_EQ(result.error().Name(), "SyntaxError");
}

}  // namespace bulkhead
