#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "laige/parse.hpp"
#include "neighbours.hpp"
#include "read/name_index.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

constexpr std::size_t most_variants = 256;
constexpr Limit weights{1e-6, 1e6};

/// The frames that may show for one piece of a set, with their weights.
using Choices = std::vector<std::pair<int, double>>;

/// What each frame of a set is drawn for. Leaving out the bits that do not count keeps the frames' order.
std::vector<std::uint8_t> pieces_of(JoinKind kind) {
    std::vector<std::uint8_t> pieces;
    for (unsigned neighbours = 0; neighbours <= UINT8_MAX; ++neighbours) pieces.push_back(joined_of(kind, neighbours));
    std::ranges::sort(pieces);
    pieces.erase(std::ranges::unique(pieces).begin(), pieces.end());
    return pieces;
}

std::optional<int> read_frame_key(const yaml::Value& entry, int last) {
    const auto number = parse_number(entry.key());
    if (number && *number >= 0 && *number <= last && *number == std::floor(*number)) return static_cast<int>(*number);
    entry.document().diagnostics().error(
        entry.where_key(), fmt::format("expected a frame from 0 to {}, not {}", last, quote(entry.key())));
    return std::nullopt;
}

/// `{piece: {frame: weight}}`
void read_variants_of_pieces(const yaml::Value& value, std::vector<Choices>& choices) {
    for (const yaml::Value& entry : value.entries()) {
        const auto piece = read_frame_key(entry, static_cast<int>(choices.size()) - 1);
        const auto frames = entry.entries();
        if (frames.empty() || frames.size() > most_variants)
            entry.expected(
                fmt::format("from 1 to {} frames with their weights, such as {{15: 6, 16: 1}}", most_variants));
        if (!piece || frames.empty() || frames.size() > most_variants) continue;
        choices[*piece].clear();
        for (const yaml::Value& frame : frames)
            choices[*piece].emplace_back(read_frame_key(frame, UINT16_MAX).value_or(0),
                                         frame.number(weights).value_or(1));
    }
}

std::vector<Choices> read_choices(const yaml::Value& value, int pieces) {
    std::vector<double> sets;
    if (value && !value.is_map()) {
        for (const yaml::Value& weight :
             value.tuple(1, most_variants, "a list of up to 256 weights, such as [6, 1, 1]"))
            sets.push_back(weight.number(weights).value_or(1));
    }
    if (sets.empty()) sets.push_back(1);
    std::vector<Choices> choices(pieces);
    for (int piece = 0; piece < pieces; ++piece) {
        for (int set = 0; set < std::ssize(sets); ++set) choices[piece].emplace_back(set * pieces + piece, sets[set]);
    }
    if (value.is_map()) read_variants_of_pieces(value, choices);
    return choices;
}

/// The tile as one of its pictures. The frames of its own animation count whole sets of pictures.
TileDefinition art_of(const TileDefinition& tile, int frame, int frames_in_a_set, const Location& where) {
    TileDefinition art = tile;
    art.properties.clear();
    if (!art.animation) art.animation = {{}, Playback::loop, {{.frames = {0}, .durations = {1}}}};
    TrackDefinition& track = art.animation->tracks.front();
    track.where = where;
    for (int& set : track.frames)
        set = static_cast<int>(std::min<std::int64_t>(std::int64_t{set} * frames_in_a_set + frame, max_frames));
    return art;
}

void read_neighbours(const yaml::Value& value, const NameIndex& tiles, JoinDefinition& join) {
    if (!value) return;
    for (const yaml::Value& name : value.one_or_items()) {
        const std::string_view text = name.is_scalar() ? name.text().value_or("") : "";
        if (text == "*" && !tiles.find(text)) {
            join.with_every_tile = true;
        } else {
            join.with.emplace_back(text == "." ? no_index : tiles.resolve(name).value_or(no_index));
        }
    }
}

JoinHeights read_join_heights(const yaml::Value& value) {
    if (value.is_scalar() && value.text() == "or_higher") return JoinHeights::same_or_higher;
    if (value.is_scalar() && value.text() == "or_lower") return JoinHeights::same_or_lower;
    return value.boolean("true, false, or_higher or or_lower").value_or(false) ? JoinHeights::same : JoinHeights::any;
}

void read_join(const yaml::Value& value, const NameIndex& tiles, TileDefinition& tile, Scene& scene) {
    const auto entries = value.is_map() ? value.entries() : std::vector<yaml::Value>();
    const auto field = [&](std::string_view key) {
        const auto found = std::ranges::find(entries, key, &yaml::Value::key);
        return found != entries.end() ? *found : yaml::Value(value.document(), nullptr, key);
    };
    for (const std::string_view key : {"joins", "same_height"}) {
        if (field(key) && !field("join")) field(key).error(quote(key) + " needs 'join': edges, corners or blob");
    }
    JoinDefinition join;
    join.heights = read_join_heights(field("same_height"));
    read_neighbours(field("joins"), tiles, join);
    if (!field("join") && !field("variants")) return;
    const Location where = field(field("join") ? "join" : "variants").where();
    if (tile.animation && tile.animation->tracks.front().frames.empty()) {
        value.document().diagnostics().error(where,
                                             "with 'join' or 'variants', an animated tile must list its 'frames', "
                                             "each of which is a whole set of pictures");
        return;
    }
    if (const auto kind = field("join").choice<int>({"edges", "corners", "blob"}))
        join.kind = static_cast<JoinKind>(*kind + 1);

    const std::vector<std::uint8_t> pieces = pieces_of(join.kind);
    const std::vector<Choices> choices = read_choices(field("variants"), static_cast<int>(pieces.size()));
    std::map<int, std::uint32_t> art_of_frame;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        for (const auto& [frame, weight] : choices[piece]) {
            const auto art = art_of_frame.emplace(frame, scene.variant_art.size() + art_of_frame.size()).first;
            join.variants.push_back({pieces[piece], weight, art->second});
        }
    }
    // The frames that an animated file gives by itself count single pictures already.
    const bool counts_sets = field("frames") || field("frame");
    const int frames_in_a_set =
        counts_sets ? std::max(art_of_frame.rbegin()->first + 1, static_cast<int>(pieces.size())) : 1;
    scene.variant_art.resize(scene.variant_art.size() + art_of_frame.size());
    for (const auto& [frame, art] : art_of_frame) {
        scene.variant_art[art] = art_of(tile, frame, frames_in_a_set, where);
        scene.variant_art[art].in_joining_set = join.kind != JoinKind::none;
    }
    // From far away, it looks as it does among its own kind.
    tile.animation = scene.variant_art[art_of_frame[choices.back().front().first]].animation;
    tile.join = std::move(join);
}

}  // namespace

void read_joins(const yaml::Value& tiles, std::size_t first, Scene& scene) {
    if (!tiles.is_map()) return;
    const NameIndex names(scene.tiles, "tile");
    for (const yaml::Value& entry : tiles.entries()) {
        if (first == scene.tiles.size()) return;
        read_join(entry, names, scene.tiles[first++], scene);
        if (scene.variant_art.size() > max_frames) {
            entry.error(fmt::format("joining tiles and variants have at most {} pictures in a scene", max_frames));
            return;
        }
    }
}

}  // namespace laige
