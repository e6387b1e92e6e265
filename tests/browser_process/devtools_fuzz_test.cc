#include "base/ascii.h"
#include "tests/browser_process/devtools_seeds.h"
#include "tests/browser_process/inspected_browser.h"
#include "tests/fuzz/fuzz.h"

namespace bulkhead::browser {
namespace {

std::string MutateCommand(const std::string& line, testing::Random& random) {
  static const json::array kValues =
      json::parse(R"([null, true, false, 0, 1, -1, 0.5, 1e-9, 2147483647, -2147483649, 1e18, 1e300, -1e300, "", "a\r\n",
                      "about:blank", "http://b.test/", "$frameId", "$objectId", "$targetId", [], {}, [null], [{}]])")
          .as_array();
  boost::system::error_code error;
  json::value command = json::parse(line, error);
  if (error || random() % 16 == 0) return testing::MutateBytes(line, random);
  std::vector<json::value*> values;
  ForEachValue(command, [&](std::string_view, json::value& value) { values.push_back(&value); });
  json::value& value = *values[std::max(random() % values.size(), random() % values.size())];
  if (value.is_string() && random() % 2) {
    value = testing::MutateBytes(testing::TextOf(value), random);
  } else if (value.is_object() && !value.get_object().empty() && random() % 2) {
    value.get_object().erase(&testing::Pick(value.get_object(), random));
  } else {
    value = testing::Pick(kValues, random);
  }
  return json::serialize(command);
}

class DevToolsFuzzTest : public InspectedBrowser {
 protected:
  void RunCommands(std::string_view input) {
    const std::string session = OpenTab();
    for (const std::string_view line : Split(input, '\n')) RunCommand(line, session);
    CloseAll();
    ExpectServicesToHaveLived();
  }

 private:
  void RunCommand(std::string_view line, const std::string& session) {
    // These do their job by ending a process, or by writing where they are told to.
    for (const char* word : {"crash", "hang", "Browser.close", "Download", "file:", "/dev"}) {
      if (ToAsciiLower(line).contains(ToAsciiLower(word))) return;
    }
    boost::system::error_code error;
    json::value command = json::parse(line, error);
    if (error || !command.is_array() || command.get_array().size() != 2) return Write(std::string(line));
    ForEachValue(command, [this](std::string_view, json::value& value) {
      if (value.is_string() && value.get_string().starts_with('$')) value = ids_[testing::TextOf(value).substr(1)];
    });
    // Some rightly wait for ever, such as a navigation that is intercepted.
    Ask(command.at(0), command.at(1), session, std::chrono::milliseconds(100));
  }
};

TEST_F(DevToolsFuzzTest, DevTools) {
  const auto mutate = [](const std::string& input, testing::Random& random) {
    return testing::MutateLines(input, kDevToolsSeeds, random,
                                [&random](const std::string& line) { return MutateCommand(line, random); });
  };
  testing::Fuzz({.seeds = kDevToolsSeeds,
                 .run = [this](std::string_view input) { RunCommands(input); },
                 .mutate = mutate,
                 .quick_runs = 7});
}

}  // namespace
}  // namespace bulkhead::browser
