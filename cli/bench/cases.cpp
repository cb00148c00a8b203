#include "cases.hpp"

#include <algorithm>
#include <set>

#include "failure.hpp"
#include "timing.hpp"

namespace laige::cli {
namespace {

const BenchCase* find_case(const BenchCases& cases, const std::string& name) {
    const auto found = std::ranges::find(cases, name, &BenchCase::name);
    return found == cases.end() ? nullptr : &*found;
}

std::vector<std::string> cases_chosen_by(const std::string& name, const BenchCases& cases) {
    if (find_case(cases, name)) return {name};
    std::vector<std::string> chosen;
    std::string all;
    for (const BenchCase& each : cases) {
        if (each.name.starts_with(name)) chosen.push_back(each.name);
        all += (all.empty() ? "" : ", ") + each.name;
    }
    if (chosen.empty()) throw Failure("there is no case " + quote(name) + "; the cases are: " + all);
    return chosen;
}

std::vector<BenchRow> run_case(const BenchCase& timed, const BenchCase* base, const CaseChoice& choice) {
    Subjects subjects = timed.prepare();
    if (choice.alone) subjects.resize(1);
    std::vector<Contender> contenders;
    for (const Subject& subject : subjects) contenders.push_back({timed.name, subject.name, subject.run});
    if (base) contenders.push_back({base->name, own_subject, base->prepare().front().run});

    std::vector<BenchRow> rows = time_by_turns(contenders, choice.repeats.value_or(timed.default_repeats));
    if (base) {
        rows.front().base = BaseTime{base->name, rows.back().median_us};
        rows.pop_back();
    }
    for (std::size_t index = 0; index < subjects.size(); ++index) {
        if (subjects[index].figures) rows[index].figures = subjects[index].figures();
    }
    return rows;
}

}  // namespace

BenchReport run_cases(const std::string& benchmark, const BenchCases& cases, const CaseChoice& choice) {
    std::set<std::string> chosen;
    for (const std::string& name : choice.names) {
        const std::vector<std::string> more = cases_chosen_by(name, cases);
        chosen.insert(more.begin(), more.end());
    }
    BenchReport report{benchmark, describe_host(), {}, {}};
    for (const BenchCase& each : cases) {
        if (!chosen.empty() && !chosen.contains(each.name)) continue;
        try {
            const auto rows = run_case(each, choice.alone ? nullptr : find_case(cases, each.base), choice);
            report.rows.insert(report.rows.end(), rows.begin(), rows.end());
        } catch (const std::exception& error) {
            report.failures.push_back(each.name + ": " + error.what());
        }
    }
    return report;
}

}  // namespace laige::cli
