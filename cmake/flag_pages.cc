// Usage: flag_pages markdown|man|bash|zsh|fish
//
// Prints the table of flags as the manual's page, as the man page, or as a shell's completions.

#include <algorithm>
#include <format>
#include <map>
#include <print>
#include <regex>

#include "browser_process/cli/flags.h"

namespace bulkhead::browser {
namespace {

std::string Replace(std::string_view text, const char* pattern, const char* replacement) {
  return std::regex_replace(std::string(text), std::regex(pattern), replacement);
}

std::vector<Flag> EachFlag() {
  std::vector<Flag> flags;
  for (const FlagGroup& group : AllFlags()) flags.append_range(group.flags);
  return flags;
}

std::string ChoicesOf(const Flag& flag) { return flag.value.contains('|') ? Replace(flag.value, "\\|", " ") : ""; }
bool TakesPath(const Flag& flag) { return flag.value == "FILE" || flag.value == "DIR"; }

// The first sentence, fit to stand between single quotes in any shell.
std::string Hint(const Flag& flag) {
  return Replace(Replace(flag.help.substr(0, flag.help.find(". ")), R"(`|\.$|[\[\]\\])", ""), "'", R"('\'')");
}

void PrintMarkdown() {
  std::println("# Flags\n\n<!-- `./dev format` writes this page from browser_process/cli/flags.cc. -->\n");
  std::println("    {}\n\n[The command line](command-line.md) describes the arguments, output and exit status.",
               kUsage);
  for (const FlagGroup& group : AllFlags()) {
    std::println("\n## {}\n\n| Flag | Meaning |\n| --- | --- |", group.title);
    for (const Flag& flag : group.flags) {
      const std::string link = flag.page.empty() ? "" : std::format(" [More]({}).", flag.page);
      std::println("| `{}` | {}{} |", Replace(flag.Synopsis(), "\\|", "\\|"), flag.help, link);
    }
  }
}

void PrintManPage() {
  const auto roff = [](std::string_view text) {
    return "\\&" + Replace(Replace(text, "-", "\\-"), "`([^`]*)`", "\\fB$1\\fR");
  };
  std::println(".TH BULKHEAD 1 \"\" \"Bulkhead {}\"\n.nh\n.ad l", BULKHEAD_VERSION);
  std::println(".SH NAME\nbulkhead \\- a small multi-process web browser");
  std::println(".SH SYNOPSIS\n{}\n.SH DESCRIPTION\n{}\n.SH OPTIONS", kUsage, kSummary);
  for (const FlagGroup& group : AllFlags()) {
    std::println(".SS {}", group.title);
    for (const Flag& flag : group.flags) std::println(".TP\n.B {}\n{}", roff(flag.Synopsis()), roff(flag.help));
  }
  std::println(".SH EXIT STATUS\n{}", kExitStatuses);
  std::println(".SH SEE ALSO\nThe manual is in share/doc/bulkhead, beside the folder of the executable.");
}

// Bash splits a word at "=", so the flag is one or two words back.
void PrintBash() {
  std::println(R"(_bulkhead() {{
  local word=$2 flag= names=
  [[ $word == = ]] && word= flag=$3
  [[ ${{COMP_WORDS[COMP_CWORD]}} == = ]] && flag=$3
  [[ $3 == = ]] && flag=${{COMP_WORDS[COMP_CWORD - 2]}}
  case $flag in)");
  std::string names;
  for (const Flag& flag : EachFlag()) {
    names += std::format(" --{}{}", flag.name, flag.value.empty() || !flag.if_bare.empty() ? "" : "=");
    if (!ChoicesOf(flag).empty()) std::println("    --{}) names='{}' ;;", flag.name, ChoicesOf(flag));
  }
  std::println(R"(    '') [[ $word == -* ]] && names='{}' ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$names" -- "$word")
  [[ ${{COMPREPLY[0]-}} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}}
complete -o default -F _bulkhead bulkhead)",
               names);
}

void PrintZsh() {
  std::println("#compdef bulkhead\n_arguments \\");
  for (const Flag& flag : EachFlag()) {
    const bool is_optional = !flag.if_bare.empty();
    const std::string action = TakesPath(flag) ? "_files" : '(' + ChoicesOf(flag) + ')';
    if (flag.value.empty()) {
      std::println("  '--{}[{}]' \\", flag.name, Hint(flag));
    } else {
      std::println("  '--{}={}[{}]{}value:{}' \\", flag.name, is_optional ? "-" : "", Hint(flag),
                   is_optional ? "::" : ":", action);
    }
  }
  std::println("  '*:URL or file:_files'");
}

void PrintFish() {
  for (const Flag& flag : EachFlag()) {
    std::print("complete -c bulkhead -l {} -d '{}'", flag.name, Hint(flag));
    if (!flag.value.empty() && flag.if_bare.empty()) std::print("{}", TakesPath(flag) ? " -r" : " -x");
    if (!ChoicesOf(flag).empty()) std::print(" -a '{}'", ChoicesOf(flag));
    std::println();
  }
}

}  // namespace
}  // namespace bulkhead::browser

int main(int argc, char** argv) {
  using namespace bulkhead::browser;
  const std::map<std::string_view, void (*)()> printers = {
      {"markdown", PrintMarkdown}, {"man", PrintManPage}, {"bash", PrintBash}, {"zsh", PrintZsh}, {"fish", PrintFish}};
  if (argc != 2 || !printers.contains(argv[1])) return 2;
  printers.at(argv[1])();
}
