#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace laige::cli {
namespace {

std::optional<double> ratio_to_laige(const BenchReport& report, const BenchRow& row) {
    for (const auto& own : report.rows) {
        if (own.case_name == row.case_name && own.subject == own_subject && own.median_us > 0) {
            return row.median_us / own.median_us;
        }
    }
    return std::nullopt;
}

}  // namespace

BenchRow summarise(std::string case_name, std::string subject, std::vector<double> times_us) {
    std::ranges::sort(times_us);
    const auto count = times_us.size();
    return {.case_name = std::move(case_name),
            .subject = std::move(subject),
            .median_us = (times_us[(count - 1) / 2] + times_us[count / 2]) / 2,
            .min_us = times_us.front(),
            .max_us = times_us.back(),
            .repeats = static_cast<int>(count)};
}

std::string as_table(const BenchReport& report) {
    auto text = fmt::format("{} on {}, built with {}\n", report.benchmark, report.host.processor, report.host.compiler);
    for (const auto& note : report.notes) text += note + '\n';
    if (!report.host.optimised) text += "This build is not optimised: use a release build for figures that count.\n";

    constexpr const char* columns = "{:<26} {:<16} {:>12} {:>12} {:>12} {:>9} {:>8}";
    text +=
        '\n' + fmt::format(columns, "case", "subject", "median us", "min us", "max us", "vs laige", "repeats") + '\n';
    for (const auto& row : report.rows) {
        const auto ratio = ratio_to_laige(report, row);
        const auto time = [](double us) { return fmt::format("{:.{}f}", us, us < 1 ? 3 : 1); };
        text += fmt::format(columns, row.case_name, row.subject, time(row.median_us), time(row.min_us),
                            time(row.max_us), ratio ? fmt::format("{:.2f}x", *ratio) : "-", row.repeats);
        if (row.base) text += fmt::format("  {:.3g}x {}", row.median_us / row.base->median_us, row.base->case_name);
        for (const auto& [name, value] : row.figures)
            text += fmt::format("  {} {:.10g}", name, std::round(value * 100) / 100);
        text += '\n';
    }
    return text;
}

std::string as_json(const BenchReport& report) {
    using Json = nlohmann::ordered_json;
    auto rows = Json::array();
    for (const auto& row : report.rows) {
        const auto ratio = ratio_to_laige(report, row);
        rows.push_back({{"case", row.case_name},
                        {"subject", row.subject},
                        {"median_us", row.median_us},
                        {"min_us", row.min_us},
                        {"max_us", row.max_us},
                        {"ratio_to_laige", ratio ? Json(*ratio) : Json()},
                        {"repeats", row.repeats}});
        if (row.base) {
            rows.back().update({{"base", row.base->case_name},
                                {"base_median_us", row.base->median_us},
                                {"ratio_to_base", row.median_us / row.base->median_us}});
        }
        for (const auto& [name, value] : row.figures) rows.back()[name] = value;
    }
    const Json document = {{"benchmark", report.benchmark},
                           {"processor", report.host.processor},
                           {"compiler", report.host.compiler},
                           {"optimised", report.host.optimised},
                           {"notes", report.notes},
                           {"rows", rows}};
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void print_report(const BenchReport& report, bool json) {
    fmt::print("{}", json ? as_json(report) : as_table(report));
    std::string failures;
    for (const std::string& failure : report.failures) failures += (failures.empty() ? "" : "; ") + failure;
    if (!failures.empty()) throw std::runtime_error(failures);
}

}  // namespace laige::cli
