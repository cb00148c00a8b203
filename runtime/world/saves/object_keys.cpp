#include "world/saves/object_keys.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace laige::saved {

ObjectKeys::ObjectKeys(const PackTables& tables, std::span<const ObjectRecord> records) {
    std::unordered_map<std::string_view, std::size_t> uses;
    for (const ObjectRecord& record : records) ++uses[tables.text(record.name)];
    entries_.reserve(records.size());
    for (const ObjectRecord& record : records) {
        const SpriteId sprite = record.appearance.sprite;
        Entry entry{.name = tables.text(record.name),
                    .type = tables.text(record.type),
                    .at = {record.at, record.at},
                    .z = record.at.z,
                    .sprite = sprite == none<SpriteId> ? "" : tables.text(tables.sprites[index_of(sprite)].name)};
        entry.is_unique = !entry.name.empty() && uses[entry.name] == 1;
        if (record.parent != none<ObjectId>) {
            const Entry& parent = entries_[index_of(record.parent)];
            if (!parent.is_unique) entry.at[0] += parent.at[0];
            entry.at[1] += parent.at[1];
            entry.is_within = entry.name.empty();
            if (entry.is_within) entry.name = parent.name;
        }
        const laige::Property id = Properties(tables, record.properties)["tiled.id"];
        if (const auto* number = std::get_if<std::int64_t>(&id);
            number != nullptr && by_tiled_id_.emplace(*number, entries_.size()).second)
            entry.tiled_id = *number;
        entries_.push_back(entry);
    }
    for (std::size_t measure = 0; std::vector<std::uint32_t> & order : orders_) {
        order.resize(records.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::uint32_t index) {
            return std::tuple(entries_[index].placed(measure), entries_[index].looks(), index);
        });
        ++measure;
    }
    for (std::size_t place = 1; place < records.size(); ++place) {
        Entry& before = entries_[orders_[0][place - 1]];
        Entry& entry = entries_[orders_[0][place]];
        if (entry.placed(0) != before.placed(0)) continue;
        entry.is_alone = before.is_alone = false;
        if (entry.looks() == before.looks()) entry.ordinal = before.ordinal + 1;
    }
}

Key ObjectKeys::key_of(std::uint32_t index, NameWriter& names) const {
    const Entry& entry = entries_[index];
    return {names(entry.name), entry.is_unique, entry.is_within,     names(entry.type), entry.at[0],   entry.at[1],
            entry.is_alone,    entry.z,         names(entry.sprite), entry.ordinal,     entry.tiled_id};
}

std::uint32_t ObjectKeys::find_by_place(const Key& key, const Entry& wanted, std::size_t measure) const {
    // No object is at a NaN, which is equivalent to every number.
    if (std::isnan(wanted.at[measure].x + wanted.at[measure].y + wanted.z)) return no_index;
    const auto there = std::ranges::equal_range(orders_[measure], wanted.placed(measure), {},
                                                [&](std::uint32_t index) { return entries_[index].placed(measure); });
    if (measure == 0 && key.is_alone && there.size() == 1) {
        // Without a name or a type, only the sprite tells a lamp from a building that took its place.
        const bool is_labelled = (!wanted.name.empty() && !wanted.is_within) || !wanted.type.empty();
        if (is_labelled || entries_[there.front()].sprite.empty() == wanted.sprite.empty()) return there.front();
    }
    const auto alike = std::ranges::equal_range(there, wanted.looks(), {},
                                                [&](std::uint32_t index) { return entries_[index].looks(); });
    return key.ordinal < alike.size() ? alike[key.ordinal] : no_index;
}

std::uint32_t ObjectKeys::find(const Key& key, std::string_view name, const NameReader& names) const {
    const Entry wanted{name,
                       key.is_within,
                       names.text(key.type),
                       {key.at, key.in_world},
                       key.z,
                       names.renamed(NameKind::sprite, names.text(key.sprite))};
    if (key.is_unique) {
        const auto named = std::ranges::equal_range(orders_[0], wanted.named(), {},
                                                    [&](std::uint32_t index) { return entries_[index].named(); });
        if (named.size() == 1) return named.front();
    }
    if (const auto same = key.tiled_id ? by_tiled_id_.find(*key.tiled_id) : by_tiled_id_.end();
        same != by_tiled_id_.end() && (name.empty() || entries_[same->second].name == name))
        return same->second;
    if (const std::uint32_t found = find_by_place(key, wanted, 0); found != no_index) return found;
    const std::uint32_t found = find_by_place(key, wanted, 1);
    if (found == no_index || (entries_[found].named() == wanted.named() && entries_[found].type == wanted.type))
        return found;
    // The same sprite in the same place is the same thing, which the update has given a name or a type.
    return !key.is_unique && !wanted.sprite.empty() ? found : no_index;
}

}  // namespace laige::saved
