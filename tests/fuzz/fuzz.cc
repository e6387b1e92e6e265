#include "tests/fuzz/fuzz.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <format>

#include "base/ascii.h"
#include "base/check.h"
#include "base/files.h"

// libFuzzer's, which only the `asan` preset links. https://llvm.org/docs/LibFuzzer.html#using-libfuzzer-as-a-library
extern "C" [[gnu::weak]] int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*run)(const uint8_t*, size_t));
extern "C" [[gnu::weak]] size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace bulkhead::testing {
namespace {

const FuzzTarget* driven = nullptr;

// The first line of `setting` is the corpus's folder, and each other is an argument for libFuzzer.
void Drive(const FuzzTarget& target, std::string_view setting) {
  std::vector<std::string> arguments = {"fuzz"};
  for (const std::string_view line : Split(setting, '\n')) arguments.emplace_back(line);
  for (size_t i = 0; i < target.seeds.size(); ++i)
    CHECK(WriteFileAtomically(std::format("{}/seed-{}", arguments[1], i), target.seeds[i]).has_value());
  // Given files and no folder, libFuzzer only runs them.
  if (ReadFile(arguments.back())) arguments.erase(arguments.begin() + 1);
  std::vector<char*> pointers;
  pointers.reserve(arguments.size());
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  int count = static_cast<int>(pointers.size());
  char** first = pointers.data();
  driven = &target;
  LLVMFuzzerRunDriver(&count, &first, [](const uint8_t* data, size_t size) {
    driven->run({reinterpret_cast<const char*>(data), size});
    if (::testing::Test::HasFailure()) std::abort();
    return 0;
  });
}

}  // namespace

std::string MutateBytes(std::string bytes, Random& random) {
  if (driven) {
    const size_t size = bytes.size();
    bytes.resize(size + 64);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), size, bytes.size()));
    return bytes;
  }
  const auto place = [&] { return random() % (bytes.size() + 1); };
  const std::string piece = random() % 4 ? bytes.substr(place(), random() % 12) : std::string(1, random() % 256);
  return bytes.replace(place(), random() % 4, piece);
}

std::string MutateLines(std::string_view input, const std::vector<std::string>& seeds, Random& random,
                        const std::function<std::string(const std::string&)>& mutate) {
  std::vector<std::string> lines;
  for (const std::string_view line : Split(input, '\n')) lines.emplace_back(line);
  if (lines.empty()) lines.emplace_back();
  const auto place = lines.begin() + random() % lines.size();
  switch (random() % 8) {
    case 0: lines.erase(place); break;
    case 1: lines.insert(place, std::string(Pick(lines, random))); break;
    case 2: lines.emplace(place + 1, Pick(Split(Pick(seeds, random), '\n'), random)); break;
    default: *place = mutate(*place);
  }
  std::string output;
  for (const std::string& line : lines) output.append(output.empty() || line.empty() ? "" : "\n").append(line);
  return output;
}

void Fuzz(const FuzzTarget& target) {
  if (const char* setting = std::getenv("BULKHEAD_FUZZ"); setting && LLVMFuzzerRunDriver) return Drive(target, setting);
  Random random(target.seeds.size());
  for (size_t i = 0; i < target.seeds.size() + target.quick_runs && !::testing::Test::HasFailure(); ++i) {
    std::string input = target.seeds[i % target.seeds.size()];
    for (int changes = i < target.seeds.size() ? 0 : 4; changes > 0; --changes) input = target.mutate(input, random);
    SCOPED_TRACE(::testing::PrintToString(input));
    target.run(input);
  }
}

}  // namespace bulkhead::testing

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  bulkhead::testing::Random random(seed);
  char* text = reinterpret_cast<char*>(data);
  return bulkhead::testing::driven->mutate({text, size}, random).copy(text, max_size);
}
