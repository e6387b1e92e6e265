#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

using InteractiveTest = ScriptTest;

TEST_F(InteractiveTest, AModalDialogTakesTheFocusAndGivesItBack) {
  Load("<input id=outside><dialog id=d><form method=dialog><button id=ok value=yes></button></form></dialog>");
  EXPECT_EQ(Run("outside.focus(); d.showModal(); outside.focus(); log(document.activeElement.id, d.matches(':modal'))"),
            "ok true");
  EXPECT_EQ(Thrown("d.show()"), "InvalidStateError");
  EXPECT_EQ(Run("d.onclose = () => log('close', d.returnValue); ok.click(); log(d.open, document.activeElement.id)"),
            "false outside|close yes");
}

TEST_F(InteractiveTest, PopoversCloseOneAnotherUnlessNested) {
  Load(
      "<div id=a popover><button id=button popovertarget=b></button></div><div id=b popover></div><div id=c "
      "popover></div><div id=m popover=manual></div>");
  Run("var showing = () => log([...document.querySelectorAll(':popover-open')].map(e => e.id).join())");
  EXPECT_EQ(Run("m.showPopover(); a.showPopover(); button.click(); showing(); c.togglePopover(); showing(); c.popover "
                "= null; showing()"),
            "a,b,m|c,m|m");
  EXPECT_EQ(Thrown("button.showPopover()"), "NotSupportedError");
}

TEST_F(InteractiveTest, TogglesAreCoalescedAndOpeningCanBeCanceled) {
  Load("<div id=p popover></div>");
  EXPECT_EQ(Run("p.ontoggle = e => log(e.oldState, e.newState); p.showPopover(); p.hidePopover()"), "closed closed");
  EXPECT_EQ(Run("p.onbeforetoggle = () => false; log(p.togglePopover())"), "false");
}

TEST_F(InteractiveTest, DetailsWithOneNameAreExclusive) {
  Load("<details id=a name=g open></details><details id=b name=g open></details>");
  EXPECT_EQ(Run("log(a.open, b.open); b.open = true; log(a.open, b.open)"), "true false|false true");
}

TEST_F(InteractiveTest, EachConstraintHasItsFlag) {
  Load(R"(<input required><input type=email value=a@><input pattern="\d+" value=1a><input type=number min=2 value=1>
          <input type=date max=2020-01-01 value=2021-01-01><input type=number step=0.1 value=0.3 min=0.05><input type=radio name=r required>
          <input type=email multiple value="a@b, c@d">)");
  EXPECT_EQ(Run("for (const {validity} of document.querySelectorAll('input')) for (const flag in validity) "
                "validity[flag] && log(flag)"),
            "valueMissing|typeMismatch|patternMismatch|rangeUnderflow|rangeOverflow|stepMismatch|valueMissing|valid");
}

TEST_F(InteractiveTest, AnInvalidFormIsStyledSoAndIsNotSubmitted) {
  Load(
      "<style>form:invalid { top: 1px }</style><form id=f onsubmit='log(`submit`); return false'><input id=i required "
      "oninvalid=log('invalid')></form>");
  EXPECT_EQ(Run("for (i.value of ['', 'x']) { log(getComputedStyle(f).top); f.requestSubmit() }"),
            "1px|invalid|auto|submit");
  EXPECT_EQ(Run("i.setCustomValidity('no'); log(f.checkValidity(), i.validationMessage)"), "invalid|false no");
}

}  // namespace

}  // namespace bulkhead::testing
