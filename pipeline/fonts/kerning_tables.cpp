#include "fonts/kerning_tables.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <ranges>
#include <set>
#include <vector>

#include "fonts/font_limits.hpp"

namespace laige::fonts {
namespace {

constexpr std::uint32_t tag_of(std::string_view name) {
    std::uint32_t tag = 0;
    for (const char letter : name) tag = tag << 8 | static_cast<unsigned char>(letter);
    return tag;
}

/// Big-endian numbers from some place in a table. Offsets may lead to the same bytes any number of times, so all the
/// work on one table shares a budget.
class SfntData {
public:
    SfntData(std::span<const std::uint8_t> bytes, std::size_t& work) : bytes_(bytes), work_(&work) {}

    void spend(std::size_t steps) const {
        constexpr std::size_t most_work = std::size_t{1} << 27;
        *work_ += steps;
        if (*work_ > most_work) throw Fault("has too much kerning for these characters; name fewer");
    }

    SfntData from(std::size_t offset, std::size_t needed = 0) const {
        if (offset + needed > bytes_.size()) throw Fault("is damaged: its kerning runs past the end of its table");
        return {bytes_.subspan(offset), *work_};
    }
    unsigned u16(std::size_t offset) const {
        spend(1);
        const auto bytes = from(offset, 2).bytes_;
        return unsigned{bytes[0]} << 8 | bytes[1];
    }
    int i16(std::size_t offset) const { return static_cast<std::int16_t>(u16(offset)); }
    std::uint32_t u32(std::size_t offset) const { return u16(offset) << 16 | u16(offset + 2); }
    /// Where the offset that is stored there leads.
    SfntData follow(std::size_t offset) const { return from(u16(offset)); }

    /// This starts with a count of records, which ascend by the number at `key`. Gives the first whose number is at
    /// least the glyph.
    std::optional<std::size_t> search(std::size_t stride, std::size_t key, unsigned glyph) const {
        const auto places = std::views::iota(0U, u16(0));
        const auto found =
            std::ranges::partition_point(places, [&](unsigned at) { return u16(2 + at * stride + key) < glyph; });
        return found == places.end() ? std::nullopt : std::optional<std::size_t>(*found);
    }

private:
    std::span<const std::uint8_t> bytes_;
    std::size_t* work_;
};

/// The record that holds the glyph, in the second format of both a coverage and a class definition.
std::optional<SfntData> range_holding(SfntData table, unsigned glyph) {
    const auto place = table.from(2).search(6, 2, glyph);
    return place && table.u16(4 + *place * 6) <= glyph ? std::optional(table.from(4 + *place * 6)) : std::nullopt;
}

std::optional<std::size_t> coverage_index(SfntData coverage, unsigned glyph) {
    if (coverage.u16(0) == 1) {
        const auto place = coverage.from(2).search(2, 0, glyph);
        return place && coverage.u16(4 + *place * 2) == glyph ? place : std::nullopt;
    }
    const auto range = range_holding(coverage, glyph);
    return range ? std::optional<std::size_t>(range->u16(4) + glyph - range->u16(0)) : std::nullopt;
}

/// By the class definition whose offset is at that place in the subtable. Without one, all are of class 0.
std::size_t class_of(SfntData subtable, std::size_t offset, unsigned glyph) {
    if (subtable.u16(offset) == 0) return 0;
    const SfntData classes = subtable.follow(offset);
    if (classes.u16(0) == 1) {
        const std::size_t place = glyph - classes.u16(2);
        return place < classes.u16(4) ? classes.u16(6 + place * 2) : 0;
    }
    const auto range = range_holding(classes, glyph);
    return range ? range->u16(4) : 0;
}

/// Reads one lookup's pair adjustments. Of its subtables, the first that has a pair decides it.
class PairLookup {
public:
    PairLookup(SfntData lookup, std::span<const unsigned> glyphs) : glyphs_(glyphs) {
        constexpr unsigned pair_adjustment = 2;
        constexpr unsigned extension = 9;
        for (std::size_t index = 0; index < lookup.u16(4); ++index) {
            const SfntData subtable = lookup.follow(6 + 2 * index);
            if (lookup.u16(0) == pair_adjustment) read_subtable(subtable);
            if (lookup.u16(0) == extension && subtable.u16(2) == pair_adjustment)
                read_subtable(subtable.from(subtable.u32(4)));
        }
    }

    const GlyphPairs& pairs() const { return pairs_; }

private:
    /// What one pair's two value records look like.
    struct Values {
        explicit Values(SfntData subtable)
            : first_format(subtable.u16(4)),
              size(2 * static_cast<std::size_t>(std::popcount(first_format) + std::popcount(subtable.u16(6)))) {}

        /// The first glyph's horizontal advance, which follows its two placements.
        int advance_in(SfntData record) const {
            return (first_format & 4) == 0 ? 0
                                           : record.i16(2 * static_cast<std::size_t>(std::popcount(first_format & 3)));
        }

        unsigned first_format;
        std::size_t size;
    };

    void add(SfntData source, unsigned left, unsigned right, int amount) {
        constexpr std::size_t work_of_a_pair = 16;
        source.spend(work_of_a_pair);
        pairs_.try_emplace({left, right}, amount);
        require_few_kernings(pairs_.size());
    }

    void read_pair_set(SfntData set, const Values& values, unsigned left) {
        for (std::size_t index = 0, count = set.u16(0); index < count; ++index) {
            const SfntData record = set.from(2 + index * (2 + values.size));
            const unsigned right = record.u16(0);
            if (std::ranges::binary_search(glyphs_, right)) add(set, left, right, values.advance_in(record.from(2)));
        }
    }

    void read_class_row(SfntData subtable, const Values& values, unsigned left) {
        const std::size_t row = class_of(subtable, 8, left);
        const std::size_t columns = subtable.u16(14);
        if (row >= subtable.u16(12)) return;
        if (by_class_.empty()) {
            for (const unsigned right : glyphs_) by_class_[class_of(subtable, 10, right)].push_back(right);
        }
        for (const auto& [column, rights] : by_class_) {
            if (column >= columns) break;
            const int amount = values.advance_in(subtable.from(16 + (row * columns + column) * values.size));
            if (amount == 0) continue;
            for (const unsigned right : rights) add(subtable, left, right, amount);
        }
        decided_.insert(left);
    }

    void read_subtable(SfntData subtable) {
        const Values values(subtable);
        by_class_.clear();
        for (const unsigned left : glyphs_) {
            const auto index = coverage_index(subtable.follow(2), left);
            if (!index || decided_.contains(left)) continue;
            if (subtable.u16(0) == 1 && *index < subtable.u16(8))
                read_pair_set(subtable.follow(10 + 2 * *index), values, left);
            if (subtable.u16(0) == 2) read_class_row(subtable, values, left);
        }
    }

    std::span<const unsigned> glyphs_;
    GlyphPairs pairs_;
    std::set<unsigned> decided_;  ///< Left glyphs of which a table of classes has given every pair.
    std::map<std::size_t, std::vector<unsigned>> by_class_;  ///< The right glyphs of the current subtable.
};

/// Those of the `kern` feature in the script's default language.
std::set<std::size_t> kerning_lookups(SfntData script, SfntData features) {
    std::set<std::size_t> lookups;
    if (script.u16(0) == 0) return lookups;
    const SfntData language = script.follow(0);
    for (std::size_t index = 0; index < language.u16(4); ++index) {
        const std::size_t record = 2 + std::size_t{6} * language.u16(6 + 2 * index);
        if (features.u32(record) != tag_of("kern")) continue;
        const SfntData feature = features.follow(record + 4);
        for (std::size_t place = 0; place < feature.u16(2); ++place) lookups.insert(feature.u16(4 + 2 * place));
    }
    return lookups;
}

}  // namespace

GlyphPairs read_gpos_pairs(std::span<const std::uint8_t> table, std::span<const unsigned> glyphs) {
    std::size_t work = 0;
    const SfntData gpos(table, work);
    if (table.empty() || gpos.u16(4) == 0) return {};
    const SfntData scripts = gpos.follow(4);
    std::vector<std::size_t> records(scripts.u16(0));
    for (std::size_t index = 0; index < records.size(); ++index) records[index] = 2 + 6 * index;
    // Digits and punctuation are in every script, and take Latin's kerning if it has any for them.
    std::ranges::stable_partition(records, [&](std::size_t record) { return scripts.u32(record) == tag_of("latn"); });

    GlyphPairs pairs;
    std::set<std::set<std::size_t>> seen;
    for (const std::size_t record : records) {
        const auto [lookups, is_new] = seen.insert(kerning_lookups(scripts.follow(record + 4), gpos.follow(6)));
        if (!is_new) continue;
        GlyphPairs of_script;
        for (const std::size_t index : *lookups) {
            const PairLookup lookup(gpos.follow(8).follow(2 + 2 * index), glyphs);
            for (const auto& [pair, amount] : lookup.pairs()) of_script[pair] += amount;
            require_few_kernings(of_script.size());
        }
        pairs.merge(of_script);
        require_few_kernings(pairs.size());
    }
    return pairs;
}

GlyphPairs read_kern_pairs(std::span<const std::uint8_t> table, std::span<const unsigned> glyphs) {
    constexpr unsigned horizontal_pairs = 1;
    constexpr std::size_t header = 14;
    std::size_t work = 0;
    const SfntData kern(table, work);
    GlyphPairs pairs;
    // Apple's form of the table starts with a 1.
    if (table.empty() || kern.u16(0) != 0) return pairs;
    for (std::size_t index = 0, start = 4; index < kern.u16(2) && start + header <= table.size(); ++index) {
        const SfntData subtable = kern.from(start);
        const bool wanted = subtable.u16(4) == horizontal_pairs;
        // Fonts in use overstate the count, and the length of a long subtable overflows.
        const std::size_t count =
            wanted ? std::min<std::size_t>(subtable.u16(6), (table.size() - start - header) / 6) : 0;
        for (std::size_t record = header; record < header + 6 * count; record += 6) {
            const std::pair pair(subtable.u16(record), subtable.u16(record + 2));
            if (std::ranges::binary_search(glyphs, pair.first) && std::ranges::binary_search(glyphs, pair.second))
                pairs[pair] += subtable.i16(record + 4);
        }
        require_few_kernings(pairs.size());
        start += std::max<std::size_t>(subtable.u16(2), wanted ? header + 6 * count : 0);
    }
    return pairs;
}

}  // namespace laige::fonts
