#include "depth_sort.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "laige/sorter.hpp"
#include "sort_peers.hpp"

namespace laige::cli {
namespace {

using Keys = std::span<const DepthKey>;
using Order = std::span<const std::uint32_t>;

/// A sprite anywhere on 256 x 256 cells. Layers -1 and +1 get 3% each.
DepthKey scene_key(std::mt19937& random) {
    const auto coordinate = [&] { return static_cast<float>(random() >> 8) / 65536; };
    const float x = coordinate();
    const float y = coordinate();
    const auto percentile = random() % 100;
    return depth_key(x, y, 0, static_cast<int>(percentile >= 97) - static_cast<int>(percentile < 3));
}

DepthKey random_key(std::mt19937& random) {
    return static_cast<DepthKey>(random());
}

struct Case {
    const char* kind;
    DepthKey (*next_key)(std::mt19937&);
    int count;
};

constexpr std::array sort_cases = {
    Case{"scene", scene_key, 10'000},   Case{"scene", scene_key, 50'000},   Case{"scene", scene_key, 200'000},
    Case{"random", random_key, 10'000}, Case{"random", random_key, 50'000},
};

/// By default each subject sorts this many keys on each case, so that short cases get more repeats.
constexpr int default_keys_per_case = 12'000'000;

struct Subject {
    const char* name;
    std::function<Order(Keys)> sort;
    std::vector<double> times_us = {};
};

/// Times each subject once, starting with number `first`, whose order the others must match.
Result<> take_turns(std::span<Subject> subjects, std::size_t first, Keys keys, std::vector<std::uint32_t>& expected) {
    using Clock = std::chrono::steady_clock;
    for (std::size_t turn = 0; turn < subjects.size(); ++turn) {
        auto& subject = subjects[(first + turn) % subjects.size()];
        const auto start = Clock::now();
        const auto order = subject.sort(keys);
        subject.times_us.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());

        if (turn == 0) {
            expected.assign(order.begin(), order.end());
        } else if (!std::ranges::equal(order, expected)) {
            return fail(ErrorCode::invalid,
                        fmt::format("{} and {} give different orders", subjects[first].name, subject.name));
        }
    }
    return {};
}

Result<> run_case(const Case& c, int repeats, BenchReport& report) {
    const auto name = fmt::format("{}-{}", c.kind, c.count);
    Sorter sorter(c.count);
    SortPeers peers(c.count);
    std::array subjects = {
        Subject{own_subject, [&](Keys keys) { return sorter.sort(keys) ? sorter.order() : Order{}; }},
        Subject{"radix-4x8", [&](Keys keys) { return peers.radix_4x8(keys); }},
        Subject{"std-stable-sort", [&](Keys keys) { return peers.std_stable_sort(keys); }},
        Subject{"vqsort", [&](Keys keys) { return peers.vqsort(keys); }},
    };

    std::mt19937 random(c.count);
    std::vector<DepthKey> keys(c.count);
    std::vector<std::uint32_t> expected;
    const auto new_keys = [&] { std::ranges::generate(keys, [&] { return c.next_key(random); }); };

    // An untimed round takes the page faults of first use.
    new_keys();
    for (const auto& subject : subjects) subject.sort(keys);

    for (int repeat = 0; repeat < repeats; ++repeat) {
        new_keys();
        if (const auto agreed = take_turns(subjects, repeat % subjects.size(), keys, expected); !agreed) {
            return fail(agreed.error().code, fmt::format("{}: {}", name, agreed.error().message));
        }
    }
    for (auto& subject : subjects) report.rows.push_back(summarise(name, subject.name, std::move(subject.times_us)));
    return {};
}

}  // namespace

Result<BenchReport> bench_depth_sort(std::optional<int> repeats) {
    if (repeats && *repeats < 1) {
        return fail(ErrorCode::invalid, fmt::format("repeats must be at least 1, not {}", *repeats));
    }
    BenchReport report{.benchmark = "depth-sort",
                       .host = describe_host(),
                       .notes = {fmt::format("Instruction sets: laige {}, vqsort {}", Sorter(0).instruction_set(),
                                             SortPeers::vqsort_instruction_set())},
                       .rows = {}};
    for (const auto& c : sort_cases) {
        if (const auto ran = run_case(c, repeats.value_or(default_keys_per_case / c.count), report); !ran) {
            return fail(ran.error());
        }
    }
    return report;
}

}  // namespace laige::cli
