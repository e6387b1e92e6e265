#include <gtest/gtest.h>

#include "renderer_process/html/forms/gauge.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/forms/html_text_area_element.h"
#include "renderer_process/html/markup_insertion.h"
#include "tests/renderer_process/html/test_page.h"

namespace bulkhead::html {
namespace {

class FormsTest : public ::testing::Test {
 protected:
  void Load(std::string_view markup) {
    page.Load(markup);
    page.TakeLog();
  }
  HtmlInputElement& Input(DomStringView selector = "input") { return page.Find<HtmlInputElement>(selector); }

  testing::TestPage page;
};

TEST_F(FormsTest, AValueFollowsItsDefaultUntilItIsSet) {
  Load("<form><input value=a><textarea>\nb\r\n</textarea></form>");
  auto& area = page.Find<HtmlTextAreaElement>("textarea");
  ASSERT_TRUE(Input().SetValue(DomString("x\ny")));
  area.SetValue(DomString("z"));
  Input().SetAttributeValue("value"_name, "c");
  EXPECT_EQ(Input().Value().ToUtf8() + area.Value().ToUtf8(), "xyz");
  page.Find<HtmlFormElement>("form").Reset();
  EXPECT_EQ(Input().Value().ToUtf8() + area.Value().ToUtf8(), "cb\n");
}

TEST_F(FormsTest, ValuesAreSanitizedByType) {
  Load("<input max=10 step=3>");
  const auto value_as = [&](const DomString& type, const DomString& value) {
    Input().SetAttributeValue("type"_name, type);
    Input().SetAttributeValue("value"_name, value);
    return Input().Value().ToUtf8();
  };
  EXPECT_EQ(value_as("number", "1e"), "");
  EXPECT_EQ(value_as("RANGE", "50"), "9");
  EXPECT_EQ(value_as("color", "#ABCDEF"), "#abcdef");
  EXPECT_EQ(value_as("date", "2024-02-29"), "2024-02-29");
  EXPECT_EQ(value_as("date", "2023-02-29"), "");
  EXPECT_EQ(value_as("email", " a@b.test "), "a@b.test");
}

TEST_F(FormsTest, GaugesKeepTheirNumbersInOrder) {
  Load("<progress value=3 max=-1></progress><meter min=10 max=20 value=5 high=30 low=15></meter>");
  EXPECT_EQ(ProgressPosition(page.Find("progress")), 1);
  const Gauge meter(page.Find("meter"));
  EXPECT_EQ((std::vector{meter.value, meter.low, meter.high, meter.optimum}), (std::vector<double>{10, 15, 20, 15}));
}

TEST_F(FormsTest, ALabelClicksItsCheckboxOnce) {
  Load("<label><input type=checkbox onclick=click oninput=input onchange=change><b></b></label>");
  page.Find<HtmlElement>("b").Click();
  EXPECT_EQ(page.TakeLog(), "click, input, change");
  EXPECT_TRUE(page.Has(":checked"));
  Input().Click();
  EXPECT_FALSE(Input().Checked());
}

TEST_F(FormsTest, ACanceledClickRestoresTheRadioGroup) {
  Load(
      "<input type=radio name=r id=a checked><input type=radio name=r id=b checked>"
      "<form><input type=radio name=r id=other checked></form>");
  EXPECT_FALSE(Input("#a").Checked());
  testing::Listen(page.Document(), "click"_name, [&](dom::Event& event) {
    EXPECT_TRUE(page.Has("#a:checked + :not(:checked)"));
    event.PreventDefault();
  });
  Input("#a").Click();
  EXPECT_TRUE(page.Has("#a:not(:checked) + :checked"));
  EXPECT_TRUE(Input("#other").Checked());
}

TEST_F(FormsTest, ARadioButtonJoinsAndLeavesGroups) {
  Load("<input type=radio name=a id=a checked><input type=radio name=b id=b checked>");
  HtmlInputElement& first = Input("#a");
  first.Remove();
  Input("#b").SetAttributeValue("name"_name, "a");
  EXPECT_TRUE(first.Checked());
  ASSERT_TRUE(page.Find("body").AppendChild(first));
  EXPECT_TRUE(page.Has("#b:not(:checked) + :checked"));
}

TEST_F(FormsTest, ADropDownHasOneOptionSelected) {
  Load("<select><option disabled>a<option> b </option><optgroup><option value=3>c</optgroup></select>");
  auto& select = page.Find<HtmlSelectElement>("select");
  EXPECT_EQ(select.Value().ToUtf8(), "b");
  EXPECT_EQ(select.SelectedOptions().Length(), 1u);
  select.SetValue("3");
  EXPECT_EQ(select.SelectedIndex(), 2);
  EXPECT_EQ(select.SelectedOptions().Item(0), select.Item(2));
  select.RemoveOption(2);
  EXPECT_EQ(select.SelectedIndex(), 1);
  select.SetValue("none");
  EXPECT_EQ(select.SelectedOptions().Length(), 0u);
  std::ignore = SetInnerHtml(select, DomString("<option selected>x<option selected>y<option>z"));
  EXPECT_EQ(select.Value().ToUtf8(), "y");
}

TEST_F(FormsTest, SubmitsItsSuccessfulControls) {
  Load(
      "<form action=find id=f onsubmit=submit><input name=q value='a b&\xE9'><input type=checkbox name=off>"
      "<fieldset disabled><input name=no></fieldset><select name=s><option>1</select><button name=other></button>"
      "<button name=go value=1 id=go></button></form><input form=f name=outside>");
  page.Find<HtmlElement>("#go").Click();
  EXPECT_EQ(page.TakeLog(), "submit, navigate http://a.test/dir/find?q=a+b%26%E9&s=1&go=1&outside=");
}

TEST_F(FormsTest, KeepsControlsThatTheParserPutOutsideIt) {
  Load(
      "<table><form><tr><td><input type=radio name=r value=1><input type=radio name=r value=2 checked></form></table>");
  auto& form = page.Find<HtmlFormElement>("form");
  EXPECT_EQ(form.Length(), 2u);
  EXPECT_EQ(static_cast<RadioNodeList*>(form.NamedItem(Atom("r")))->Value().ToUtf8(), "2");
  Input().Remove();
  EXPECT_EQ(form.NamedItem(Atom("r")), &Input());
}

}  // namespace
}  // namespace bulkhead::html
