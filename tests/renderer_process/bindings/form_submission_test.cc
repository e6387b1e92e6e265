#include <gmock/gmock.h>

#include <string>

#include "tests/renderer_process/bindings/script_test.h"
namespace bulkhead::testing {
namespace {

using ::testing::HasSubstr;

class FormSubmissionTest : public ScriptTest {
 protected:
  void SetUp() override {
    Load(
        "<meta charset=utf-8><form id=form method=post action=to><input name=q value='a b&'><input type=file name=f "
        "id=picker></form>");
  }
  void ChooseFile() {
    Run("var transfer = new DataTransfer; transfer.items.add(new File(['bytes'], 'a.txt', {type: 'text/plain'}));"
        "picker.files = transfer.files");
  }
};

TEST_F(FormSubmissionTest, PostsInTheEncodingThatItNames) {
  EXPECT_THAT(Run("form.submit()"), HasSubstr("http://a.test/dir/to application/x-www-form-urlencoded q=a+b%26&f="));
  EXPECT_THAT(Run("form.enctype = 'text/plain'; form.submit()"), HasSubstr("text/plain q=a b&\r\nf=\r\n"));
}

TEST_F(FormSubmissionTest, AMultipartBodyCarriesTheFiles) {
  ChooseFile();
  const std::string sent = Run("form.enctype = 'multipart/form-data'; form.submit()");
  EXPECT_THAT(sent, HasSubstr("multipart/form-data; boundary="));
  EXPECT_THAT(sent, HasSubstr("name=\"f\"; filename=\"a.txt\"\r\nContent-Type: text/plain\r\n\r\nbytes\r\n"));
}

TEST_F(FormSubmissionTest, AFileInputShowsItsFilesUntilItIsEmptied) {
  ChooseFile();
  EXPECT_EQ(Eval("picker.value, picker.files[0].size, new FormData(form).get('f').name"),
            "C:\\fakepath\\a.txt 5 a.txt");
  EXPECT_EQ(Run("picker.value = ''; log(picker.files.length, transfer.files.length)"), "0 1");
}

TEST_F(FormSubmissionTest, ATransferKeepsOneStringOfEachType) {
  EXPECT_EQ(Run("const data = new DataTransfer; data.setData('text', 'a'); data.setData('text/plain', 'b');"
                "log(data.types.join(), data.getData('TEXT'))"),
            "text/plain b");
}

}  // namespace

}  // namespace bulkhead::testing
