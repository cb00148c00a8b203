#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report.hpp"

namespace laige::cli {

struct Subject {
    std::string name;
    std::function<double()> run;         ///< Prepares, and gives the microseconds of the part that counts.
    std::function<Figures()> figures{};  ///< Asked after the last run.
};

using Subjects = std::vector<Subject>;

struct BenchCase {
    std::string name;
    std::string base;                   ///< The case to report it as a multiple of, or empty.
    std::function<Subjects()> prepare;  ///< Builds all that it needs. laige's own subject comes first.
    int default_repeats = 100;
};

using BenchCases = std::vector<BenchCase>;

struct CaseChoice {
    /// Each is a case's name, or failing that the start of some. Without any, all cases run.
    std::vector<std::string> names{};
    std::optional<int> repeats{};
    bool alone = false;  ///< Leaves out bases and other subjects, for a clean profile.
};

/// Times each chosen case by turns with its base. One that throws is listed as a failure, and the rest still run.
/// Throws if a name chooses nothing.
BenchReport run_cases(const std::string& benchmark, const BenchCases& cases, const CaseChoice& choice);

}  // namespace laige::cli
