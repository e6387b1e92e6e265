#include "browser_process/process_model/process_policy.h"

#include <gtest/gtest.h>

#include <array>

namespace bulkhead::browser {

TEST(ProcessPolicyTest, PlacesEachDocumentByItsModel) {
  const auto site = [](std::string_view url) { return Site::Of(*Url::Parse(url)); };
  const Site a = site("http://a.test");
  const Site b = site("http://b.test");
  const Site data = site("data:,");
  constexpr ContextId kOurs = ContextId::kDefault;
  const std::array<RendererFacts, 3> renderers = {{{RendererId{1}, kOurs, {GroupId{1}}, {a}},
                                                   {RendererId{2}, kOurs, {GroupId{2}}, {data}},
                                                   {RendererId{3}, kOurs, {GroupId{3}}, {}}}};
  struct Row {
    const char* what;
    Placement wanted;
    std::array<uint32_t, 4> chosen;  // Per site instance, per site, per tab, single. 0 is a new renderer.
  };
  const auto rows = std::to_array<Row>({
      {"same tab, same site", {kOurs, GroupId{1}, a}, {1, 1, 1, 1}},
      {"same tab, other site", {kOurs, GroupId{1}, b}, {0, 0, 1, 1}},
      {"new tab, same site", {kOurs, GroupId{9}, a}, {0, 1, 0, 1}},
      {"a blank page after a site", {kOurs, GroupId{1}, std::nullopt, RendererId{1}}, {1, 1, 1, 1}},
      {"a new tab that is blank", {kOurs, GroupId{9}, std::nullopt}, {0, 0, 0, 1}},
      {"a data: frame in a data: page", {kOurs, GroupId{2}, data, RendererId{2}}, {2, 2, 2, 2}},
      {"a srcdoc whose maker has died", {kOurs, GroupId{1}, b, RendererId{7}}, {0, 0, 1, 1}},
      {"leaving a blank page", {kOurs, GroupId{3}, b}, {3, 3, 3, 1}},
      {"leaving it for an open site", {kOurs, GroupId{3}, a}, {3, 1, 3, 1}},
      {"a second data: URL", {kOurs, GroupId{2}, data}, {0, 0, 2, 2}},
      {"another context", {ContextId{2}, GroupId{9}, a}, {0, 0, 0, 0}},
  });
  for (const Row& row : rows) {
    for (size_t model = 0; model < row.chosen.size(); ++model) {
      const std::optional<RendererId> chosen = ChooseRenderer(static_cast<ProcessModel>(model), row.wanted, renderers);
      EXPECT_EQ(chosen.value_or(RendererId{0}), RendererId{row.chosen[model]}) << row.what << ", model " << model;
    }
  }
}

TEST(ProcessPolicyTest, AnInternalPageSharesOnlyWithItself) {
  const auto site = [](std::string_view url) { return Site::Of(*Url::Parse(url)); };
  constexpr ContextId kOurs = ContextId::kDefault;
  const std::array<RendererFacts, 4> renderers = {{{RendererId{1}, kOurs, {GroupId{1}}, {site("http://a.test")}},
                                                   {RendererId{2}, kOurs, {GroupId{2}}, {site("bulkhead://history")}},
                                                   {RendererId{3}, kOurs, {GroupId{3}}, {site("bulkhead://newtab")}},
                                                   {RendererId{4}, kOurs, {GroupId{4}}, {}}}};
  for (const ProcessModel model : {ProcessModel::kPerSiteInstance, ProcessModel::kPerSite, ProcessModel::kPerTab}) {
    const auto choose = [&](uint32_t group, std::string_view url) {
      return ChooseRenderer(model, {kOurs, GroupId{group}, site(url)}, renderers, /*limit=*/1);
    };
    EXPECT_EQ(choose(1, "bulkhead://processes"), std::nullopt);
    EXPECT_EQ(choose(4, "bulkhead://processes"), std::nullopt);
    EXPECT_EQ(choose(2, "bulkhead://processes"), std::nullopt);
    EXPECT_EQ(choose(2, "http://b.test"), std::nullopt);
    EXPECT_EQ(choose(2, "bulkhead://history"), RendererId{2});
    EXPECT_EQ(ChooseRenderer(model, {kOurs, GroupId{9}, site("bulkhead://newtab")}, renderers), RendererId{3});
  }
}

}  // namespace bulkhead::browser
