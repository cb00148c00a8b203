#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "host.hpp"

namespace laige::cli {

using Figures = std::vector<std::pair<std::string, double>>;

/// The case that a row is a multiple of, as it ran by turns with that row.
struct BaseTime {
    std::string case_name;
    double median_us = 0;
};

/// One subject's times on one case.
struct BenchRow {
    std::string case_name;
    std::string subject;
    double median_us = 0;
    double min_us = 0;
    double max_us = 0;
    int repeats = 0;
    Figures figures{};  ///< Whatever else was measured.
    std::optional<BaseTime> base{};
};

struct BenchReport {
    std::string benchmark;
    BenchHost host;
    std::vector<std::string> notes;  ///< Whatever else the figures depend on.
    std::vector<BenchRow> rows;
    std::vector<std::string> failures{};  ///< Why any cases have no rows.
};

/// Both formats give a row's median as a multiple of this subject's on the same case.
inline constexpr const char* own_subject = "laige";

/// `times_us` must not be empty.
BenchRow summarise(std::string case_name, std::string subject, std::vector<double> times_us);

/// Both end in a newline.
std::string as_table(const BenchReport& report);
std::string as_json(const BenchReport& report);

/// To standard output. Then throws if any case failed.
void print_report(const BenchReport& report, bool json);

}  // namespace laige::cli
