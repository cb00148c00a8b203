#include <functional>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "failure.hpp"
#include "laige/image.hpp"
#include "laige/pack.hpp"
#include "light_summary.hpp"
#include "outputs.hpp"
#include "units.hpp"
#include "words.hpp"

namespace laige::cli {
namespace {

using Json = nlohmann::ordered_json;

Json names_of(const PackTables& tables, const auto& records) {
    Json names = Json::array();
    for (const auto& record : records) names.push_back(tables.text(record.name));
    return names;
}

Json describe(const PackTables& tables, const TilemapRecord& tilemap) {
    std::uint64_t cells = 0;
    std::uint64_t bytes = 0;
    for (const ChunkRecord& chunk : slice(tables.chunks, tilemap.chunks)) {
        cells += chunk.summary.filled;
        bytes += chunk.block.size;
    }
    return {{"name", tables.text(tilemap.name)},
            {"kind", word_for(tilemap.kind)},
            {"layer", tilemap.layer},
            {"cells", cells},
            {"chunks", tilemap.chunks.count},
            {"bytes", bytes}};
}

/// The tiles and sprites that have no picture of their shape at some turns, each with those turns.
Json describe_unfit_art(const PackTables& tables, const SceneRecord& scene) {
    Json unfit = Json::array();
    const auto add = [&](const char* kind, Range name, const auto& records, const auto& frame_of) {
        std::set<int> turns;
        for (const auto& record : records) {
            const TurnRecord* art = tables.turns_of(frame_of(record));
            for (int turn = 1; art && turn < 4; ++turn) {
                if (!art->turns[turn - 1].fits) turns.insert(turn);
            }
        }
        if (!turns.empty()) unfit.push_back({{"kind", kind}, {"name", tables.text(name)}, {"turns", turns}});
    };
    for (const TileRecord& tile : slice(tables.tiles, scene.tiles)) {
        add("tile", tile.name, slice(tables.tile_steps, tile.steps),
            [&](const StepRecord& step) { return tables.looks[step.shows].picture; });
    }
    for (const SpriteRecord& sprite : slice(tables.sprites, scene.sprites))
        add("sprite", sprite.name, slice(tables.cels, sprite.cels), std::identity());
    return unfit;
}

Json describe(const Pack& pack, const SceneRecord& scene) {
    const PackTables& tables = pack.tables();
    Json tilemaps = Json::array();
    for (const TilemapRecord& tilemap : slice(tables.tilemaps, scene.tilemaps))
        tilemaps.push_back(describe(tables, tilemap));
    const glm::dvec2 tile = require(scene.projection()).tile_size();
    return {{"name", tables.text(scene.name)},
            {"depth", word_for(scene.depth)},
            {"tile", {tile.x, tile.y}},
            {"step", scene.step},
            {"tiles", names_of(tables, slice(tables.tiles, scene.tiles))},
            {"sprites", names_of(tables, slice(tables.sprites, scene.sprites))},
            {"objects", scene.objects.count},
            {"parallax", names_of(tables, slice(tables.parallax, scene.parallax))},
            {"emitters", names_of(tables, slice(tables.emitters, scene.emitters))},
            {"materials", names_of(tables, slice(tables.materials, scene.materials))},
            {"light", describe_light(scene.light)},
            {"lamps", count_lamps(pack, scene)},
            {"tilemaps", tilemaps},
            {"unfit_for_turns", describe_unfit_art(tables, scene)}};
}

/// Occupancy is the trimmed art, without its padding, over the area of all pages.
Json describe_atlas(const PackTables& tables) {
    std::vector<std::uint64_t> art(tables.textures.size());
    std::set<std::tuple<int, int, int, int>> places;
    for (const FrameRecord& frame : tables.frames) {
        if (places.emplace(frame.texture, frame.page, frame.x, frame.y).second)
            art[frame.texture] += std::uint64_t{frame.width} * frame.height;
    }
    const auto share = [](std::uint64_t part, std::uint64_t whole) {
        return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    };
    Json textures = Json::array();
    std::uint64_t all_art = 0;
    std::uint64_t all_texels = 0;
    for (std::size_t i = 0; i < art.size(); ++i) {
        const TextureRecord& texture = tables.textures[i];
        const std::uint64_t texels = texture.page_texels() * texture.pages.count;
        textures.push_back({{"width", texture.width},
                            {"height", texture.height},
                            {"pages", texture.pages.count},
                            {"filter", word_for(texture.filter)},
                            {"occupancy", share(art[i], texels)}});
        all_art += art[i];
        all_texels += texels;
    }
    return {{"images", places.size()},
            {"pages", tables.pages.size()},
            {"occupancy", share(all_art, all_texels)},
            {"gpu_bytes", all_texels * 4},
            {"textures", textures}};
}

Json describe(const Pack& pack) {
    Json scenes = Json::array();
    for (const SceneRecord& scene : pack.tables().scenes) scenes.push_back(describe(pack, scene));
    Json sections = Json::array();
    for (const SectionInfo& section : pack.sections())
        sections.push_back({{"tag", section.tag}, {"bytes", section.size}});
    return {{"version", pack_version},
            {"bytes", pack.size()},
            {"scenes", scenes},
            {"atlas", describe_atlas(pack.tables())},
            {"sections", sections}};
}

void print_text(const Json& pack) {
    const auto text = [](const Json& value) { return printable(value.get<std::string>()); };
    const auto percent = [](const Json& value) { return fmt::format("{:.0f}%", 100 * value.get<double>()); };
    fmt::print("pack: format {}, {}\n", pack["version"].get<int>(), byte_size(pack["bytes"]));
    for (const Json& scene : pack["scenes"]) {
        fmt::print("\nscene {}: tile {:.5g}x{:.5g}, step {:.5g}, depth {}\n  {}, {}, {}\n", text(scene["name"]),
                   scene["tile"][0].get<double>(), scene["tile"][1].get<double>(), scene["step"].get<double>(),
                   text(scene["depth"]), counted(scene["tiles"].size(), "tile"),
                   counted(scene["sprites"].size(), "sprite"), counted(scene["objects"], "object"));
        if (const Json& light = scene["light"]; !light.is_null() || scene["lamps"] != 0)
            fmt::print("  light: {}, {}\n", light.is_null() ? "none" : light_in_words(light),
                       counted(scene["lamps"], "lamp"));
        for (const char* part : {"parallax", "emitters", "materials"}) {
            std::vector<std::string> names;
            for (const Json& name : scene[part]) names.push_back(quote(name.get<std::string>()));
            if (!names.empty()) fmt::print("  {}: {}\n", part, fmt::join(names, ", "));
        }
        for (const Json& tilemap : scene["tilemaps"]) {
            fmt::print("  tilemap {}: {}, layer {}, {} in {}, {}\n", text(tilemap["name"]), text(tilemap["kind"]),
                       tilemap["layer"].get<int>(), counted(tilemap["cells"], "cell"),
                       counted(tilemap["chunks"], "chunk"), byte_size(tilemap["bytes"]));
        }
        for (const Json& art : scene["unfit_for_turns"]) {
            fmt::print("  {} {} needs 'turns' to look right at turn {}\n", text(art["kind"]),
                       quote(art["name"].get<std::string>()), fmt::join(art["turns"].get<std::vector<int>>(), ", "));
        }
    }
    const Json& atlas = pack["atlas"];
    fmt::print("\natlas: {} on {}, {} filled, {} on the GPU\n", counted(atlas["images"], "image"),
               counted(atlas["pages"], "page"), percent(atlas["occupancy"]), byte_size(atlas["gpu_bytes"]));
    for (int index = 0; const Json& texture : atlas["textures"]) {
        fmt::print("  texture {}: {} of {}x{}, {}, {} filled\n", index++, counted(texture["pages"], "page"),
                   texture["width"].get<int>(), texture["height"].get<int>(), text(texture["filter"]),
                   percent(texture["occupancy"]));
    }
    fmt::print("\nsections:\n");
    for (const Json& section : pack["sections"])
        fmt::print("  {} {:>10}\n", text(section["tag"]), byte_size(section["bytes"]));
}

void write_pages(const Pack& pack, const InspectOptions& options) {
    for (int index = 0; const TextureRecord& texture : pack.tables().textures) {
        Image image({texture.width, texture.height}, transparent);
        for (std::uint32_t page = 0; page < texture.pages.count; ++page) {
            require(pack.decode_page(
                texture, page, {reinterpret_cast<std::uint8_t*>(image.pixels.data()), texture.page_texels() * 4}));
            straighten(image);
            const std::filesystem::path path = options.pages / fmt::format("texture-{}-page-{}.png", index, page);
            refuse_to_overwrite(path, {&options.pack, 1});
            require(write_png(path, image));
            if (!options.json) fmt::print("wrote {}\n", printable(path.string()));
        }
        ++index;
    }
}

}  // namespace

void run_inspect(const InspectOptions& options) {
    const Pack pack = require(Pack::open(options.pack));
    require(pack.verify_all());
    const Json description = describe(pack);
    if (options.json) {
        fmt::print("{}\n", description.dump(2, ' ', false, Json::error_handler_t::replace));
    } else {
        print_text(description);
    }
    if (!options.pages.empty()) write_pages(pack, options);
}

}  // namespace laige::cli
