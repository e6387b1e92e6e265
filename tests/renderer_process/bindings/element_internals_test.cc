#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

using ElementInternalsTest = ScriptTest;

TEST_F(ElementInternalsTest, AFormAssociatedElementActsAsAControl) {
  Load(R"(<form id=f><fieldset id=set><label><x-field id=x name=n></x-field></label></fieldset></form>)");
  EXPECT_EQ(Run(R"(customElements.define('x-field', class extends HTMLElement {
      static formAssociated = true;
      own = this.attachInternals();
      formAssociatedCallback(form) { log('form', form?.id) }
      formDisabledCallback(disabled) { log('disabled', disabled) }
      formResetCallback() { log('reset') }
    }))"),
            "form f");
  EXPECT_EQ(Run(R"(x.own.setFormValue('1'); log(new FormData(f).get('n'), f.elements.n.id, x.own.labels.length))"),
            "1 x 1");
  EXPECT_EQ(
      Run(R"(x.own.setValidity({tooLong: true}, 'long'); log(f.checkValidity(), x.matches(':invalid'), x.own.validationMessage))"),
      "false true long");
  EXPECT_EQ(Run(R"(set.disabled = true; f.reset(); x.remove())"), "disabled true|reset|form undefined|disabled false");
}

TEST_F(ElementInternalsTest, StatesShowInSelectors) {
  Load(R"(<style>:state(on) { top: 1px }</style><x-a id=x></x-a>)");
  EXPECT_EQ(
      Run(R"(customElements.define('x-a', class extends HTMLElement { own = this.attachInternals() }); log(getComputedStyle(x).top))"),
      "auto");
  EXPECT_EQ(Run(R"(x.own.states.add('on'); log(getComputedStyle(x).top, ...x.own.states))"), "1px on");
  EXPECT_EQ(Run(R"(x.own.role = 'button'; log(x.own.role, x.role))"), "button null");
  EXPECT_EQ(Thrown(R"(x.attachInternals())"), "NotSupportedError");
  EXPECT_EQ(Thrown(R"(x.own.form)"), "NotSupportedError");
  EXPECT_EQ(Thrown(R"(document.body.attachInternals())"), "NotSupportedError");
}

TEST_F(ElementInternalsTest, AFailedConstructorLeavesAnUnknownElement) {
  EXPECT_EQ(Run(R"(onerror = () => true;
    customElements.define('x-a', class extends HTMLElement { constructor() { throw 1 } });
    log(document.createElement('x-a').constructor.name))"),
            "HTMLUnknownElement");
}

}  // namespace
}  // namespace bulkhead::testing
