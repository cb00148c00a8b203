#include "bake/art_baker.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <glm/common.hpp>

namespace laige {
namespace {

/// For `FrameOptions`.
std::optional<std::uint64_t> identity_of(std::string_view part, const std::string& name, std::size_t frame) {
    if (name.empty()) return std::nullopt;
    return Hasher(part).add(name, static_cast<std::uint64_t>(frame)).digest().low;
}

glm::dvec2 bounded_pivot(glm::dvec2 pivot) {
    return glm::clamp(pivot, double{-max_pivot}, double{max_pivot});
}

}  // namespace

struct ArtBaker::TileSheets {
    std::optional<Sheet> top;
    std::optional<Sheet> image;
    std::optional<Sheet> left;
    std::optional<Sheet> right;
};

std::vector<StepRecord> ArtBaker::steps_of(const TrackDefinition& track, Playback playback, std::size_t frames,
                                           std::size_t columns) {
    std::vector<int> listed = track.frames;
    if (listed.empty()) {
        listed.resize(track.row ? columns : frames);
        std::iota(listed.begin(), listed.end(), 0);
    }
    if (track.durations.size() != 1 && track.durations.size() != listed.size()) {
        diagnostics_.error(track.where, fmt::format("'ticks' or 'ms' gives {} durations for {} frames",
                                                    track.durations.size(), listed.size()));
        return {};
    }
    // Going back, ping-pong repeats neither end.
    const std::size_t count =
        playback == Playback::ping_pong && listed.size() > 2 ? 2 * listed.size() - 2 : listed.size();
    std::vector<StepRecord> steps;
    std::int64_t end = 0;
    for (std::size_t step = 0; step < count; ++step) {
        const std::size_t index = step < listed.size() ? step : count - step;
        const std::size_t frame = listed[index] + columns * track.row.value_or(0);
        if (frame >= frames) {
            const std::string layout =
                columns < frames ? fmt::format(", in {} rows of {} as 'grid' cuts them", frames / columns, columns)
                                 : "";
            diagnostics_.error(track.where,
                               fmt::format("'{}' needs frame {}, and the last is {}{}",
                                           track.row > 0 ? "directions" : "frames", frame, frames - 1, layout));
            return {};
        }
        end += track.durations[track.durations.size() == 1 ? 0 : index];
        steps.push_back({end, static_cast<std::uint32_t>(frame)});
    }
    return steps;
}

void ArtBaker::add_picture(const Cutout& cutout, const TileDefinition& tile, const Scene& scene, FrameOptions options) {
    const glm::dvec2 half = scene.projection.tile_size() / 2.0;
    const glm::dvec2 usual(half.x, cutout.full_size().y - half.y);
    const glm::dvec2 pivot = bounded_pivot(tile.pivot.value_or(cutout.source->pivot.value_or(usual)) - tile.offset);
    const std::size_t index = writer_.tables().looks.size() - 1;
    queue_.add({cutout, Recipe::Tile{pivot, form_rules_of(scene)}},
               [this, pivot, index, options, &tile, filter = scene.filter](const Cut& cut) mutable {
                   options.pivot = pivot;
                   if (const std::optional<glm::ivec2> top = cut.shape.top) {
                       const glm::ivec2 sink(0, std::clamp(-top->y, 0, tile.most_sink));
                       options.pivot = bounded_pivot(pivot - glm::dvec2(sink));
                       options.top = *top + sink;
                   }
                   LookRecord& look = writer_.tables().looks[index];
                   if (cut.grown) look.ground_picture = atlas_.add(*cut.grown, filter, options);
                   look.picture = cut.plain ? atlas_.add(*cut.plain, filter, options) : look.ground_picture;
                   if (!cut.grown) look.ground_picture = look.picture;
                   look.covers_cell = cut.shape.covers_cell;
                   look.hides_cell = cut.shape.hides_cell;
               });
}

/// A texture is stretched over a face, so it is never trimmed.
void ArtBaker::add_texture(const Cutout& cutout, std::uint32_t LookRecord::* part, Filter filter,
                           const FrameOptions& options) {
    const std::size_t index = writer_.tables().looks.size() - 1;
    queue_.add({cutout, Recipe::Whole()}, [this, cutout, part, index, filter, options](const Cut& cut) {
        if (part == &LookRecord::top && cut.looks_pre_drawn) {
            diagnostics_.error(cutout.source->where,
                               fmt::format("'top' takes a square texture, and this is a {}x{} picture with clear "
                                           "corners; use 'image' for pre-drawn art",
                                           cutout.full_size().x, cutout.full_size().y));
        }
        if (cut.plain) writer_.tables().looks[index].*part = atlas_.add(*cut.plain, filter, options);
    });
}

void ArtBaker::add_look(const TileDefinition& tile, const TileSheets& sheets, std::size_t frame, const Scene& scene) {
    const auto cutout = [&](const Sheet& sheet) { return sheet.frames[frame % sheet.frames.size()]; };
    const auto named = [&](std::string_view part) {
        return FrameOptions{.identity = identity_of(part, tile.name, frame)};
    };
    writer_.tables().looks.emplace_back();
    if (sheets.top) add_texture(cutout(*sheets.top), &LookRecord::top, scene.filter, named("top"));
    if (sheets.left) add_texture(cutout(*sheets.left), &LookRecord::left, scene.filter, named("left"));
    if (sheets.right) add_texture(cutout(*sheets.right), &LookRecord::right, scene.filter, named("right"));
    if (sheets.image) add_picture(cutout(*sheets.image), tile, scene, named("image"));
}

void ArtBaker::add_cel(const Cutout& cutout, const SpriteDefinition& sprite, std::size_t frame, Filter filter) {
    const std::size_t index = writer_.tables().cels.size();
    writer_.tables().cels.push_back(no_index);
    const glm::dvec2 usual = glm::dvec2(cutout.full_size()) * glm::dvec2(0.5, 1);
    const FrameOptions options{.pivot = bounded_pivot(sprite.pivot.value_or(cutout.source->pivot.value_or(usual))),
                               .footprint = sprite.footprint,
                               .identity = identity_of("sprite", sprite.name, frame)};
    queue_.add({cutout, Recipe::Trimmed{filter}}, [this, index, filter, options](const Cut& cut) {
        if (cut.plain) writer_.tables().cels[index] = atlas_.add(*cut.plain, filter, options);
    });
}

TileRecord ArtBaker::bake(const TileDefinition& tile, const Scene& scene) {
    if (!atlas_.check_limits()) return {};
    const TileSheets sheets{loader_.lay_out(tile.top), loader_.lay_out(tile.image), loader_.lay_out(tile.left),
                            loader_.lay_out(tile.right)};
    if (!sheets.top && !sheets.image) return {};
    const auto size = [](const std::optional<Sheet>& sheet) { return sheet ? sheet->frames.size() : 0; };
    const std::size_t frames = std::max({size(sheets.top), size(sheets.image), size(sheets.left), size(sheets.right)});
    const std::vector<StepRecord> steps =
        tile.animation ? steps_of(tile.animation->tracks.front(), tile.animation->playback, frames, frames)
                       : std::vector<StepRecord>{{1, 0}};

    PackTables& tables = writer_.tables();
    std::map<std::uint32_t, std::uint32_t> looks;
    const Range range = appended(tables.tile_steps, [&] {
        for (const StepRecord& step : steps) {
            const auto [look, added] = looks.emplace(step.shows, tables.looks.size());
            if (added) add_look(tile, sheets, step.shows, scene);
            tables.tile_steps.push_back({step.end, look->second});
        }
    });
    return {writer_.add_text(tile.name), {}, range, !tile.animation || tile.animation->playback != Playback::once};
}

SpriteRecord ArtBaker::bake(const SpriteDefinition& sprite, const Scene& scene) {
    if (!atlas_.check_limits()) return {};
    const auto sheet = loader_.lay_out(sprite.frames);
    if (!sheet) return {};
    PackTables& tables = writer_.tables();
    SpriteRecord record;
    record.name = writer_.add_text(sprite.name);
    record.cels = appended(tables.cels, [&] {
        for (std::size_t frame = 0; const Cutout& cutout : sheet->frames)
            add_cel(cutout, sprite, frame++, scene.filter);
    });
    const auto add_track = [&](const TrackDefinition& track, Playback playback) {
        const Range steps = appended(tables.steps, [&] {
            for (const StepRecord& step : steps_of(track, playback, sheet->frames.size(), sheet->columns))
                tables.steps.push_back({step.end, record.cels.first + step.shows});
        });
        steps_of_cels_.push_back(steps);
        tables.tracks.push_back({steps, track.mirrored});
        return steps.count > 0;
    };
    record.clips = appended(tables.clips, [&] {
        for (const ClipDefinition& clip : sprite.clips) {
            // A fault in one direction is seldom news in the next.
            const Range tracks = appended(tables.tracks, [&] {
                for (const TrackDefinition& track : clip.tracks) {
                    if (!add_track(track, clip.playback)) break;
                }
            });
            tables.clips.push_back({writer_.add_text(clip.name), tracks, clip.playback != Playback::once});
        }
    });
    if (sprite.default_clip) record.default_clip = ClipId{record.clips.first + *sprite.default_clip};
    return record;
}

ImageId ArtBaker::bake(const ImageSource& image, const Scene& scene) {
    ImageId id = none<ImageId>;
    if (const auto cutout = loader_.locate(image)) {
        queue_.add({*cutout, Recipe::Whole()}, [&](const Cut& cut) {
            if (cut.plain) id = ImageId{atlas_.add(*cut.plain, scene.filter, {.alone = true})};
        });
        queue_.finish();
    }
    return id;
}

std::uint32_t ArtBaker::add_frame(const Image& image, Alpha alpha, glm::dvec2 pivot, Filter filter) {
    if (image.pixels.empty()) return add_frame(Image({1, 1}, transparent), alpha, pivot, filter);
    // Frames are numbered in the order in which they are asked for, whatever the cache has.
    queue_.finish();
    ImageSource source;
    source.premultiplied = alpha == Alpha::premultiplied;
    PixelStore pixels;
    const AtlasPicture picture = store(trim(cut_out(image, {{0, 0}, image.size}, source), filter), pixels);
    atlas_.keep(std::move(pixels));
    return atlas_.add(picture, filter, {.pivot = bounded_pivot(pivot)});
}

void ArtBaker::finish() {
    queue_.finish();
    PackTables& tables = writer_.tables();
    for (const Range steps : std::exchange(steps_of_cels_, {})) {
        for (StepRecord& step : std::span(tables.steps).subspan(steps.first, steps.count))
            step.shows = tables.cels[step.shows];
    }
}

}  // namespace laige
