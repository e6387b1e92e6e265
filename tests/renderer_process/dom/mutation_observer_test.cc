#include "renderer_process/dom/mutation_observer.h"

#include "tests/renderer_process/dom/dom_test.h"

namespace bulkhead::dom {
namespace {

class RecordLogger final : public MutationObserver::MutationCallback {
 public:
  explicit RecordLogger(std::string& log) : log_(log) {}

  void Invoke(ScriptObject*, const RootedVector<MutationRecord>& records, MutationObserver&) override {
    for (const Member<MutationRecord>& record : records) {
      log_ += record->Type();
      log_.append(record->AddedNodes().Length(), '+').append(record->RemovedNodes().Length(), '-');
      if (record->OldValue()) log_ += " was " + record->OldValue()->ToUtf8();
      log_ += ',';
    }
    log_ += '|';
  }

 private:
  std::string& log_;
};

class MutationObserverTest : public DomTest {
 protected:
  std::string Deliver() {
    event_loop.PerformMicrotaskCheckpoint();
    return std::exchange(log, {});
  }

  std::string log;
  MutationObserver& observer = *Make<MutationObserver>(*Make<RecordLogger>(log));
};

TEST_F(MutationObserverTest, DeliversOneBatchInAMicrotask) {
  ASSERT_TRUE(observer.Observe(root, {.child_list = true, .subtree = true, .character_data_old_value = true}));
  Add(&root, "a");
  Add(&root, "b");
  root.SetTextContent(DomString("old"));
  root.FirstChild()->SetNodeValue(DomString("new"));
  root.SetAttributeValue("title"_name, "unobserved");
  EXPECT_EQ(log, "");
  EXPECT_EQ(Deliver(), "childList+,childList+,childList+--,characterData was old,|");
  EXPECT_EQ(Deliver(), "");
}

TEST_F(MutationObserverTest, FiltersAttributesAndMergesRegistrations) {
  Element& child = Add(&root, "a");
  child.SetAttributeValue("id"_name, "1");
  ASSERT_TRUE(observer.Observe(child, {.attribute_filter = {{"id"_name}}}));
  ASSERT_TRUE(
      observer.Observe(root, {.subtree = true, .attribute_old_value = true, .attribute_filter = {{"id"_name}}}));
  child.SetAttributeValue("title"_name, "x");
  child.SetAttributeValue("id"_name, "2");
  EXPECT_EQ(Deliver(), "attributes was 1,|");
}

TEST_F(MutationObserverTest, FollowsARemovedNodeUntilTheNextDelivery) {
  Element& child = Add(&root, "a");
  ASSERT_TRUE(observer.Observe(root, {.attributes = true, .subtree = true}));
  child.Remove();
  child.SetAttributeValue("id"_name, "1");
  EXPECT_EQ(Deliver(), "attributes,|");
  child.SetAttributeValue("id"_name, "2");
  EXPECT_EQ(Deliver(), "");
}

TEST_F(MutationObserverTest, TakesRecordsAndDisconnects) {
  ASSERT_TRUE(observer.Observe(root, {.child_list = true}));
  Add(&root, "a");
  EXPECT_EQ(observer.TakeRecords().size(), 1u);
  Add(&root, "b");
  observer.Disconnect();
  Add(&root, "c");
  EXPECT_EQ(Deliver(), "");
}

TEST_F(MutationObserverTest, RefusesContradictoryOptions) {
  EXPECT_EQ(observer.Observe(root, {}).error(), DomError::kTypeError);
  EXPECT_EQ(observer.Observe(root, {.child_list = true, .attributes = false, .attribute_old_value = true}).error(),
            DomError::kTypeError);
}

}  // namespace
}  // namespace bulkhead::dom
