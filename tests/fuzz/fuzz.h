#pragma once

#include <functional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

// A fuzz target is a test of the suite FuzzTest, or of a fixture whose name ends so. See docs/development.md.
namespace bulkhead::testing {

using Random = std::minstd_rand;

template <typename List>
const auto& Pick(const List& list, Random& random) {
  return *std::next(std::begin(list), random() % std::size(list));
}

std::string MutateBytes(std::string bytes, Random& random);

struct FuzzTarget {
  std::vector<std::string> seeds;
  // It fails as any test does, or by crashing.
  std::function<void(std::string_view input)> run;
  std::function<std::string(std::string input, Random&)> mutate = MutateBytes;
  int quick_runs = 200;
};

// Under `./dev fuzz`, hands the target to libFuzzer. Otherwise runs its seeds, and the same few mutations each time.
void Fuzz(const FuzzTarget& target);

// For an input that is a series of lines: drops one, repeats one, takes one from `seeds`, or has `mutate` change one.
std::string MutateLines(std::string_view input, const std::vector<std::string>& seeds, Random& random,
                        const std::function<std::string(const std::string& line)>& mutate);

}  // namespace bulkhead::testing
