#include "bake/join_baker.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "bake/art_baker.hpp"
#include "neighbours.hpp"

namespace laige {
namespace {

void add_variants(std::span<const TileVariant> variants, PackTables& tables) {
    double total = 0;
    for (const TileVariant& variant : variants) total += variant.weight;
    double so_far = 0;
    for (const TileVariant& variant : variants) {
        // Where none has any weight, all are as likely.
        so_far += total > 0 ? variant.weight / total : 1.0 / static_cast<double>(variants.size());
        if (variant.weight > 0 || total <= 0)
            tables.variants.push_back({variant.art, static_cast<std::uint16_t>(std::lround(so_far * UINT16_MAX))});
    }
    tables.variants.back().share = UINT16_MAX;
}

}  // namespace

void bake_join(TileId tile, const JoinDefinition& join, PackTables& tables) {
    std::map<std::uint8_t, std::vector<TileVariant>> cases;
    for (const TileVariant& variant : join.variants) cases[variant.joined].push_back(variant);
    std::vector<TileId> with = join.with;
    std::ranges::sort(with);
    with.erase(std::ranges::unique(with).begin(), with.end());

    JoinRecord record;
    record.tile = tile;
    record.with_every_tile = join.with_every_tile;
    record.heights = join.heights;
    record.with =
        appended(tables.joined_tiles, [&] { std::ranges::copy(with, std::back_inserter(tables.joined_tiles)); });
    record.cases = appended(tables.join_cases, [&] {
        for (const auto& entry : cases)
            tables.join_cases.push_back(appended(tables.variants, [&] { add_variants(entry.second, tables); }));
    });
    for (unsigned neighbours = 0; neighbours < record.case_of.size(); ++neighbours) {
        const unsigned wanted = joined_of(join.kind, neighbours);
        const auto differences = [&](const auto& entry) { return std::popcount(entry.first ^ wanted); };
        record.case_of[neighbours] =
            static_cast<std::uint8_t>(std::distance(cases.begin(), std::ranges::min_element(cases, {}, differences)));
    }
    tables.joins.push_back(record);
}

}  // namespace laige
