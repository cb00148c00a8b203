#include "light_summary.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "failure.hpp"
#include "units.hpp"
#include "words.hpp"

namespace laige::cli {

nlohmann::ordered_json describe_light(const SceneLight& light) {
    if (!light.given) return nullptr;
    nlohmann::ordered_json description{{"ambient", word_for(light.ambient)}, {"sun", nullptr}, {"fog", nullptr}};
    if (light.sun.colour != Sun().colour) {
        // The shortest decimals that give the floats, as the scene has them.
        const auto as_written = [](float value) { return nlohmann::ordered_json::parse(fmt::format("{}", value)); };
        const glm::vec3 towards = light.sun.towards;
        description["sun"] = {{"towards", {as_written(towards.x), as_written(towards.y), as_written(towards.z)}},
                              {"colour", word_for(light.sun.colour)}};
    }
    if (light.fog != fog_seen || light.fog_levels.count > 0)
        description["fog"] = {{"level", light.fog}, {"cells", light.fog_levels.count}};
    return description;
}

std::uint64_t count_lamps(const Pack& pack, const SceneRecord& scene) {
    const PackTables& tables = pack.tables();
    const auto has_lamp = [](const auto& record) { return record.lamp != no_index; };
    std::uint64_t lamps = std::ranges::count_if(slice(tables.objects, scene.objects), has_lamp);
    const auto tiles = slice(tables.tiles, scene.tiles);
    if (std::ranges::none_of(tiles, has_lamp)) return lamps;
    ChunkReader reader(pack, scene);
    std::vector<TableCell> cells(scene.chunk_cells());
    for (const TilemapRecord& tilemap : slice(tables.tilemaps, scene.tilemaps)) {
        for (const ChunkRecord& chunk : slice(tables.chunks, tilemap.chunks)) {
            require(reader.read(tilemap, chunk, cells));
            lamps += std::ranges::count_if(
                cells, [&](const TableCell& cell) { return cell.tile != 0 && has_lamp(tiles[cell.tile - 1]); });
        }
    }
    return lamps;
}

std::string light_in_words(const nlohmann::ordered_json& light) {
    std::string words = "ambient " + light["ambient"].get<std::string>();
    if (const auto& sun = light["sun"]; !sun.is_null()) {
        words += fmt::format(", sun {} towards {:g}", sun["colour"].get<std::string>(),
                             fmt::join(sun["towards"].get<std::vector<double>>(), ","));
    }
    if (const auto& fog = light["fog"]; !fog.is_null()) {
        words += fmt::format(", fog at level {}", fog["level"].get<int>());
        if (fog["cells"] != 0) words += " round " + counted(fog["cells"], "cell");
    }
    return words;
}

}  // namespace laige::cli
