#include "laige/bake.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "bake/art_size.hpp"
#include "bake/cache/cache_folder.hpp"
#include "bake/scene_baker.hpp"

namespace laige {
namespace {

constexpr int default_page_size = 2048;
constexpr int most_tries = 4;

void check_names(std::span<const Scene> scenes, Diagnostics& diagnostics) {
    std::map<std::string, const Scene*> named;
    for (const Scene& scene : scenes) {
        if (const auto [first, added] = named.emplace(scene.name, &scene); !added) {
            diagnostics.error(scene.where, fmt::format("{} also gives the scene name {}; rename one of the files",
                                                       quote(*first->second->where.file), quote(scene.name)));
        }
    }
}

/// Scenes share pages, so the smallest size that any of them states holds for all.
int page_size_of(std::span<const Scene> scenes) {
    std::optional<int> size;
    for (const Scene& scene : scenes) {
        if (scene.page_size) size = std::min(size.value_or(max_texture_side), *scene.page_size);
    }
    return size.value_or(default_page_size);
}

void check_object_names(const Scene& scene, Diagnostics& diagnostics) {
    for (const ObjectDefinition& object : scene.objects) {
        if (object.name.size() > max_object_name)
            diagnostics.error(object.where, fmt::format("an object's name has at most {} bytes", max_object_name));
    }
}

/// One try at a bake, with one state of the cache.
class Bake {
public:
    Bake(std::span<const Scene> scenes, BakeCache& cache, PictureLoader::Summaries summaries, Diagnostics& diagnostics,
         const ProgressListener& listener)
        : scenes_(scenes), cache_(cache), summaries_(summaries), diagnostics_(diagnostics), listener_(listener) {}

    std::optional<std::vector<std::byte>> run() {
        PackWriter writer;
        if (const auto baked = bake_atlas(writer); !baked)
            diagnostics_.error(scenes_.front().where, baked.error().message);
        if (!diagnostics_.ok()) return std::nullopt;
        cache_.save();
        std::size_t tilemaps = 0;
        for (const Scene& scene : scenes_) tilemaps += scene.tilemaps.size();
        TaskCounter encoding(listener_, "encoding tilemaps", tilemaps);
        for (std::size_t i = 0; i < scenes_.size(); ++i)
            bake_world(scenes_[i], writer.tables().scenes[i], writer, encoding);
        return std::move(writer).finish();
    }

private:
    Result<> cut_art(PictureLoader& loader, BakeCache& cache, Atlas& atlas, PackWriter& writer) {
        std::size_t definitions = 0;
        for (const Scene& scene : scenes_) definitions += scene.tiles.size() + scene.sprites.size();
        TaskCounter cutting(listener_, "cutting tiles and sprites", definitions);
        CutQueue queue(loader, cache, atlas, listener_);
        ArtBaker art(loader, queue, atlas, cache, writer, diagnostics_);
        for (const Scene& scene : scenes_)
            writer.tables().scenes.push_back(bake_art(scene, art, writer, diagnostics_, cutting));
        art.finish();
        return atlas.check_limits();
    }

    /// Art that fits only if it trims well is first cut without keeping its pixels, so that a refusal takes little
    /// memory.
    Result<> check_art_size(PictureLoader& loader) {
        const ArtSize size = size_of_art(scenes_, loader);
        if (size.in_huge_frames > max_pack_texels) return fail(too_many_texels());
        if (size.new_to_cache <= max_pack_texels) return {};
        BakeCache no_cache({});
        Atlas atlas(Atlas::Purpose::measuring);
        PackWriter unused;
        return cut_art(loader, no_cache, atlas, unused);
    }

    Result<> bake_atlas(PackWriter& writer) {
        Atlas atlas(Atlas::Purpose::writing);
        {
            PictureLoader loader(cache_, summaries_, diagnostics_);
            loader.read_ahead(scenes_, listener_);
            if (auto fits = check_art_size(loader); !fits) return fits;
            if (auto fits = cut_art(loader, cache_, atlas, writer); !fits) return fits;
            loader.check_unused();
        }
        return diagnostics_.ok() ? atlas.write(writer, page_size_of(scenes_), cache_, listener_) : Result<>();
    }

    std::span<const Scene> scenes_;
    BakeCache& cache_;
    PictureLoader::Summaries summaries_;
    Diagnostics& diagnostics_;
    const ProgressListener& listener_;
};

}  // namespace

std::optional<std::vector<std::byte>> bake(std::span<const Scene> scenes, Diagnostics& diagnostics,
                                           const ProgressListener& listener,
                                           const std::filesystem::path& cache_folder) {
    if (scenes.empty()) return std::nullopt;
    check_names(scenes, diagnostics);
    for (const Scene& scene : scenes) {
        check_object_names(scene, diagnostics);
        if (scene.tiles.size() + scene.variant_art.size() <= max_tiles) continue;
        diagnostics.error(scene.where, fmt::format("a scene holds at most {} tiles", max_tiles));
        return std::nullopt;
    }
    bool cache_is_sound = true;
    auto summaries = PictureLoader::Summaries::current;
    for (int tries = 1;; ++tries) {
        BakeCache cache(cache_file_of(cache_folder, scenes));
        if (cache_is_sound) cache.load();
        try {
            return Bake(scenes, cache, summaries, diagnostics, listener).run();
        } catch (const DamagedCache&) {
            if (!std::exchange(cache_is_sound, false)) throw;
        } catch (const ChangedArt& changed) {
            summaries = PictureLoader::Summaries::outdated;
            if (tries < most_tries) continue;
            diagnostics.error(changed.where, changed.what());
            return std::nullopt;
        }
    }
}

}  // namespace laige
