#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/layout/tree/date_field_text.h"
#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using ControlLayoutTest = testing::PageTest;

TEST_F(ControlLayoutTest, TextFieldsAreSizedInCharacters) {
  ExpectBoxes(R"(
    <style>input, textarea { font: inherit }</style>
    <div box="0 0 400 16"><input size=5 value="a long value" box="0 0 58 16"><b box="58 3 10 10">a</b></div>
    <div box="0 16 400 36"><input style="height: 30px; width: 10px" box="0 16 18 36"><b box="18 29 10 10">a</b></div>
    <div box="0 52 400 38"><textarea cols=4 rows=3 box="0 52 61 36">a</textarea></div>)");
}

TEST_F(ControlLayoutTest, ButtonsFitAndCenterTheirContent) {
  ExpectBoxes(R"(
    <style>input, button { font: inherit }</style>
    <div box="0 0 400 40"><input type=submit value=go box="0 12 36 16"><button style="height: 40px" box="36 0 26 40"><b box="44 15 10 10">a</b></button></div>
    <button style="display: block" box="0 40 36 16">bb</button>)");
}

TEST_F(ControlLayoutTest, SelectsFitTheirWidestOption) {
  ExpectBoxes(R"(
    <style>select { font: inherit }</style>
    <div box="0 0 400 14"><select box="0 0 52 14"><option>a<option>bbb</select></div>
    <div><select size=2 box="0 14 36 28"><option>a<option>bbb<option>c</select></div>)");
}

TEST_F(ControlLayoutTest, ATickWithNoAppearanceHoldsItsPseudoElements) {
  ExpectBoxes(R"(
    <style>input { appearance: none; display: block; margin: 0; width: fit-content } :checked::before { content: "ab" }</style>
    <input type=checkbox box="0 0 0 0"><input type=radio checked style="font: inherit" box="0 0 20 10">)");
}

TEST_F(ControlLayoutTest, TicksAndGauges) {
  ExpectBoxes(R"(
    <div box="0 0 400 21"><input type=checkbox box="4 5 13 13"><input type=radio box="25 5 13 13"><input type=range box="43 2 129 16"><progress box="174 10 100 10"></progress></div>)");
}

TEST_F(ControlLayoutTest, FieldsCanBeSizedByTheirContent) {
  ExpectBoxes(R"(
    <style>input, textarea, select { font: inherit; field-sizing: content; display: block }</style>
    <input value=abc box="0 0 38 16"><textarea box="0 16 26 36">a
bb
c</textarea>
    <select box="0 52 32 14"><option>a<option>bbb</select>)");
}

TEST_F(ControlLayoutTest, ASliderIsAsTallAsItsTrackOrItsThumb) {
  ExpectBoxes(R"(
    <style>
      input { appearance: none; display: block; margin: 0 } ::-webkit-slider-thumb { appearance: none; height: 30px }
      #thin::-webkit-slider-runnable-track { height: 4px }
    </style>
    <input type=range box="0 0 129 30"><input type=range id=thin box="0 30 129 4">)");
}

TEST_F(ControlLayoutTest, ALegendIsNoItemOfItsFieldset) {
  ExpectBoxes(R"(
    <style>fieldset { margin: 0; padding: 0; border: 2px solid } legend { padding: 0 }</style>
    <fieldset style="display: grid" box="0 0 400 22"><legend box="2 0 10 10">a</legend><b box="2 10 396 10">b</b></fieldset>
    <fieldset style="display: flex" box="0 22 400 22"><legend>a</legend><b box="2 32 10 10">b</b></fieldset>)");
}

TEST_F(ControlLayoutTest, AFileFieldStaysOnOneLineAsAFlexContainer) {
  ExpectBoxes(R"(<input type=file style="font: inherit; display: flex" box="0 0 190 16">)");
}

TEST_F(ControlLayoutTest, AltTextIsAnInlineBlockOfItsOwnSize) {
  ExpectBoxes(R"(<img alt=ab style="height: 90px; margin: 5px" box="5 5 36 16">)");
}

TEST_F(ControlLayoutTest, AListBoxShowsLabelsAndNoStrayWhiteSpace) {
  ExpectBoxes(R"(<select size=4 style="font: inherit" box="0 0 66 54">
      <optgroup label=g> <option label=ab box="1 14 64 13">not shown</option> </optgroup>
      <option box="1 27 64 13">c</select>)");
}

TEST_F(ControlLayoutTest, DateFieldsShowTheirValuesInWords) {
  const auto text = [this](const std::string& attributes) {
    Load("<input id=i " + attributes + ">");
    return DateFieldText(*dom::As<html::HtmlInputElement>(&ById("i"))).value_or("none");
  };
  EXPECT_EQ(text("type=date value=2020-01-02"), "01/02/2020");
  EXPECT_EQ(text("type=date value=2020"), "mm/dd/yyyy");
  EXPECT_EQ(text("type=time value=00:05"), "12:05 AM");
  EXPECT_EQ(text("type=datetime-local value=2020-01-02T13:04:05"), "01/02/2020, 01:04:05 PM");
  EXPECT_EQ(text("type=datetime-local value=x"), "mm/dd/yyyy, --:-- --");
  EXPECT_EQ(text("type=month value=12020-12"), "December 12020");
  EXPECT_EQ(text("type=week value=2020-W07"), "Week 07, 2020");
  EXPECT_EQ(text("value=2020-01-02"), "none");
}

}  // namespace
}  // namespace bulkhead::layout
