#include "world/saves/object_keys.hpp"

#include <algorithm>
#include <numeric>

namespace laige::saved {

ObjectKeys::ObjectKeys(const PackTables& tables, std::span<const ObjectRecord> records) : order_(records.size()) {
    std::unordered_map<std::string_view, std::size_t> uses;
    for (const ObjectRecord& record : records) ++uses[tables.text(record.name)];
    entries_.reserve(records.size());
    for (const ObjectRecord& record : records) {
        Entry entry{.name = tables.text(record.name), .type = tables.text(record.type), .at = record.at};
        entry.is_unique = !entry.name.empty() && uses[entry.name] == 1;
        if (record.parent != none<ObjectId>) {
            const Entry& parent = entries_[index_of(record.parent)];
            if (!parent.is_unique) entry.at += parent.at;
            entry.is_within = entry.name.empty();
            if (entry.is_within) entry.name = parent.name;
        }
        entries_.push_back(entry);
    }
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](std::uint32_t index) { return std::pair(entries_[index].whole(), index); });
    for (std::size_t place = 1; place < order_.size(); ++place) {
        const Entry& before = entries_[order_[place - 1]];
        if (Entry& entry = entries_[order_[place]]; entry.whole() == before.whole()) entry.ordinal = before.ordinal + 1;
    }
}

Key ObjectKeys::key_of(std::uint32_t index, NameWriter& names) const {
    const Entry& entry = entries_[index];
    return {names(entry.name), entry.is_unique, entry.is_within, names(entry.type), entry.at, entry.ordinal};
}

std::uint32_t ObjectKeys::find(const Key& key, std::string_view name, std::string_view type) const {
    const Entry wanted{name, key.is_within, type, key.at};
    if (key.is_unique) {
        const auto named = std::ranges::lower_bound(order_, wanted.named(), {},
                                                    [&](std::uint32_t index) { return entries_[index].named(); });
        if (named != order_.end() && entries_[*named].is_unique && entries_[*named].name == name) return *named;
    }
    const auto first = std::ranges::partition_point(
        order_, [&](std::uint32_t index) { return entries_[index].whole() < wanted.whole(); });
    if (key.ordinal >= order_.end() - first) return no_index;
    return entries_[first[key.ordinal]].whole() == wanted.whole() ? first[key.ordinal] : no_index;
}

}  // namespace laige::saved
