#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

using FormControlsTest = ScriptTest;

TEST_F(FormControlsTest, TheEntryListPassesThroughFormdata) {
  Load(R"(<form id=f dir=rtl><input type=hidden name=_charset_><datalist><input name=no></datalist>
      <textarea name=t dirname=t.dir wrap=hard cols=4>ab cd</textarea><button id=go name=go></button></form>)");
  EXPECT_EQ(
      Run(R"(f.onformdata = event => event.formData.append('more', 1); log(new URLSearchParams(new FormData(f, go)) + ''))"),
      "_charset_=UTF-8&t=ab+%0Acd&t.dir=rtl&go=&more=1");
  EXPECT_EQ(Run(R"(f.t.remove(); f.submit())"), "follow http://a.test/dir/page.html?_charset_=windows-1252&more=1");
  EXPECT_EQ(Thrown(R"(new FormData(f, f[0]))"), "TypeError");
}

TEST_F(FormControlsTest, ValuesAreSanitizedAndChecked) {
  EXPECT_EQ(Run(R"(var input = attributes => Object.assign(document.createElement('input'), attributes))"), "");
  EXPECT_EQ(Eval(R"(input({type: 'color', value: 'Red'}).value, input({type: 'week', value: '2021-W53'}).value == '')"),
            "#ff0000 true");
  EXPECT_EQ(Eval(R"(input({type: 'datetime-local', value: '2020-02-03 04:05:00.0'}).value)"), "2020-02-03T04:05");
  EXPECT_EQ(Eval(R"(input({type: 'email', multiple: true, value: ' a@b , c@d'}).value)"), "a@b,c@d");
  EXPECT_EQ(Eval(R"(input({type: 'date', max: '9999-01-01', value: '40000-01-01'}).validity.rangeOverflow)"), "true");
  EXPECT_EQ(Eval(R"(input({type: 'time', min: '22:00', max: '02:00', value: '23:00'}).validity.valid)"), "true");
  EXPECT_EQ(
      Eval(
          R"(input({pattern: '[(]', value: 'a'}).validity.valid, input({pattern: '[b-c]', value: 'a'}).validity.valid)"),
      "true false");
  EXPECT_EQ(
      Eval(
          R"(input({autocomplete: 'Billing  work TEL'}).autocomplete, input({autocomplete: 'work name'}).autocomplete == '')"),
      "billing work tel true");
  EXPECT_EQ(Thrown(R"(input({maxLength: -1}))"), "IndexSizeError");
}

TEST_F(FormControlsTest, OtherListedElements) {
  Load(
      R"(<form id=f><fieldset id=set><legend id=title></legend><output id=out>old</output><object id=thing></object></fieldset></form>
      <datalist id=list><option>a<script>0</script></datalist>)");
  EXPECT_EQ(Eval(R"(f.length, set.elements.length, set.type, title.form.id, thing.form.id, list.options[0].text)"),
            "3 2 fieldset f f a");
  EXPECT_EQ(Run(R"(out.value = 'new'; log(out.defaultValue); f.reset(); log(out.value))"), "old|old");
}

TEST_F(FormControlsTest, RadioGroupsEndAtTheirForm) {
  Load(R"(<body>)");
  EXPECT_EQ(
      Run(R"(document.body.innerHTML = '<form><input type=radio name=a checked><input type=radio name=a required></form>'.repeat(20);
    var [first, second] = document.forms[9];
    second.checked = true;
    log(first.checked, document.querySelectorAll(':checked').length);
    second.checked = false;
    log(first.validity.valueMissing, document.forms[8].checkValidity()))"),
      "false 20|true true");
}

TEST_F(FormControlsTest, ScriptHearsOfTheCaretThatItMoves) {
  Load(R"(<input id=a value=abc>)");
  EXPECT_EQ(Run(R"(a.onselect = () => log(a.selectionDirection); a.setSelectionRange(1, 1, 'backward'))"), "backward");
  EXPECT_EQ(Run(R"(a.setSelectionRange(1, 1, 'backward'))"), "");
}

TEST_F(FormControlsTest, ALabelLeavesInteractiveContentAlone) {
  Load(R"(<label id=label><input type=checkbox id=box><details id=more></details></label>)");
  EXPECT_EQ(Run(R"(more.click(); log(box.checked); label.click(); log(box.checked))"), "false|true");
  EXPECT_EQ(Run(R"(box.blur(); label.focus(); log(document.activeElement.id))"), "box");
}

TEST_F(FormControlsTest, NamesAndLabelsFollowChanges) {
  Load("<form id=f><label id=p for=a></label><label id=q><input id=a name=n></label><input id=b name=n></form>");
  EXPECT_EQ(Eval(R"(f.n.length, f.n === f.n, f.a.id, [...a.labels].map(label => label.id).join())"), "2 true a p,q");
  EXPECT_EQ(Run(R"(b.name = 'm'; p.htmlFor = 'b'; log(f.n.id, f.m.id, a.labels.length, b.labels[0].id))"), "a b 1 p");
}

TEST_F(FormControlsTest, AButtonAnnouncesItsCommand) {
  Load("<form><button id=b commandfor=d command=Show-Modal></button></form><dialog id=d></dialog>");
  EXPECT_EQ(
      Run(R"(d.oncommand = event => { log(event.command, event.source.id); return false }; b.click(); log(d.open))"),
      "show-modal b|false");
  EXPECT_EQ(Run(R"(d.oncommand = null; b.click(); log(d.open, b.type))"), "true button");
}

}  // namespace
}  // namespace bulkhead::testing
