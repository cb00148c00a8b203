#include "laige/diagnostics.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace laige {
namespace {

constexpr std::size_t longest_shown = 160;
constexpr std::size_t most_listed = 32;

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Insertions, deletions, changes and swaps of neighbours, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    const auto same = [&](std::size_t i, std::size_t j) { return lower(a[i - 1]) == lower(b[j - 1]); };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], before[j - 2] + 1);
        }
        before.swap(last);
        last.swap(row);
    }
    return last.back();
}

}  // namespace

Location Location::start_of(const std::filesystem::path& path) {
    return {std::make_shared<const std::string>(path.string())};
}

void Diagnostics::error(const Location& where, std::string message) {
    const std::scoped_lock lock(adding_);
    if (entries_.size() == most_kept ||
        entries_.insert({*where.file, where.line, where.column, std::move(message)}).second)
        ++count_;
}

void Diagnostics::unknown(const Location& where, std::string_view what, std::string_view name,
                          std::span<const std::string_view> known) {
    std::string message = fmt::format("unknown {} {}", what, quote(name));
    const std::string_view guess = count_ < most_kept ? nearest(name, known) : std::string_view();
    if (!guess.empty()) {
        message += fmt::format("; did you mean {}?", quote(guess));
    } else if (!known.empty() && known.size() <= most_listed) {
        message += "; expected one of: " + printable(fmt::format("{}", fmt::join(known, ", ")));
    }
    error(where, std::move(message));
}

std::string Diagnostics::report() const {
    std::string text;
    for (const Entry& entry : entries_)
        text += fmt::format("{}:{}:{}: error: {}\n", printable(entry.file), entry.line, entry.column, entry.message);
    if (count_ > entries_.size()) text += fmt::format("and {} more errors\n", count_ - entries_.size());
    return text;
}

std::string printable(std::string_view text) {
    std::string shown;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        shown += code < ' ' || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
    }
    return shown;
}

std::string quote(std::string_view text) {
    if (text.size() <= longest_shown) return "'" + printable(text) + "'";
    // The end of a long path says most.
    text.remove_prefix(text.size() - longest_shown);
    while (!text.empty() && (text.front() & 0xC0) == 0x80) text.remove_prefix(1);  // the rest of a cut letter
    return "'..." + printable(text) + "'";
}

std::string_view nearest(std::string_view name, std::span<const std::string_view> candidates) {
    std::string_view best;
    if (name.size() > longest_shown) return best;
    // Any short name is close to any other, so only a difference of case counts there.
    std::size_t limit = name.size() < 3 ? 1 : name.size() / 3 + 2;
    for (const std::string_view candidate : candidates) {
        if (std::max(candidate.size(), name.size()) - std::min(candidate.size(), name.size()) >= limit) continue;
        if (const std::size_t distance = edit_distance(name, candidate); distance < limit) {
            limit = distance;
            best = candidate;
        }
    }
    return best;
}

}  // namespace laige
