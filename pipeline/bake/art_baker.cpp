#include "bake/art_baker.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "bake/tile_forms.hpp"

namespace laige {
namespace {

/// The commonest slip is to give a finished isometric tile as `top`, which would be projected a second time.
bool looks_pre_drawn(const Image& image) {
    const glm::ivec2 last = image.size - 1;
    return image.size.x != image.size.y && image[image.size / 2].a != 0 &&
           (image[{0, 0}].a | image[{last.x, 0}].a | image[{0, last.y}].a | image[last].a) == 0;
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

void ArtBaker::add_picture(const Cutout& cutout, const TileDefinition& tile, const Scene& scene) {
    const glm::dvec2 half = scene.projection.tile_size() / 2.0;
    const glm::dvec2 usual(half.x, cutout.full_size().y - half.y);
    const glm::dvec2 pivot = bounded_pivot(tile.pivot.value_or(cutout.source.pivot.value_or(usual)) - tile.offset);
    const std::size_t index = writer_.tables().looks.size() - 1;
    work_.add(2 * cutout.pixels(), [this, cutout, pivot, index, most_sink = tile.most_sink, &scene] {
        TileForms forms = forms_of(cutout.cut(), pivot, form_rules_of(scene));
        return [this, pivot, index, most_sink, &scene, shape = forms.shape,
                grown = std::optional<AtlasPicture>(std::move(forms.grown)),
                plain = std::optional<AtlasPicture>(std::move(forms.plain))]() mutable {
            FrameOptions options{.pivot = pivot};
            if (const std::optional<glm::ivec2> top = shape.top) {
                const glm::ivec2 sink(0, std::clamp(-top->y, 0, most_sink));
                options.pivot = bounded_pivot(pivot - glm::dvec2(sink));
                options.top = *top + sink;
            }
            LookRecord& look = writer_.tables().looks[index];
            if (grown) look.ground_picture = atlas_.add(std::move(*grown), scene.filter, options);
            look.picture = plain ? atlas_.add(std::move(*plain), scene.filter, options) : look.ground_picture;
            if (!grown) look.ground_picture = look.picture;
            look.covers_cell = shape.covers_cell;
            look.hides_cell = shape.hides_cell;
        };
    });
}

/// A texture is stretched over a face, so it is never trimmed.
void ArtBaker::add_texture(const Cutout& cutout, std::uint32_t LookRecord::* part, const TileDefinition& tile,
                           Filter filter) {
    const std::size_t index = writer_.tables().looks.size() - 1;
    work_.add(cutout.pixels(), [this, cutout, part, index, filter, &tile] {
        return [this, part, index, filter, &tile, size = cutout.full_size(),
                texture = AtlasPicture(cutout.cut())]() mutable {
            if (part == &LookRecord::top && looks_pre_drawn(texture.picture.image)) {
                diagnostics_.error(tile.top.images.front().where,
                                   fmt::format("'top' takes a square texture, and this is a {}x{} picture with clear "
                                               "corners; use 'image' for pre-drawn art",
                                               size.x, size.y));
            }
            writer_.tables().looks[index].*part = atlas_.add(std::move(texture), filter);
        };
    });
}

void ArtBaker::add_look(const TileDefinition& tile, const TileSheets& sheets, std::size_t frame, const Scene& scene) {
    const auto locate = [&](const std::optional<Sheet>& sheet) {
        return sheet ? loader_.locate(sheet->frames[frame % sheet->frames.size()]) : std::nullopt;
    };
    writer_.tables().looks.emplace_back();
    if (const auto top = locate(sheets.top)) add_texture(*top, &LookRecord::top, tile, scene.filter);
    if (const auto left = locate(sheets.left)) add_texture(*left, &LookRecord::left, tile, scene.filter);
    if (const auto right = locate(sheets.right)) add_texture(*right, &LookRecord::right, tile, scene.filter);
    if (const auto picture = locate(sheets.image)) add_picture(*picture, tile, scene);
}

void ArtBaker::add_cel(const ImageSource& source, const SpriteDefinition& sprite, Filter filter) {
    const std::size_t index = writer_.tables().cels.size();
    writer_.tables().cels.push_back(no_index);
    const auto cutout = loader_.locate(source);
    if (!cutout) return;
    const glm::dvec2 usual = glm::dvec2(cutout->full_size()) * glm::dvec2(0.5, 1);
    const FrameOptions options{bounded_pivot(sprite.pivot.value_or(source.pivot.value_or(usual))), sprite.footprint};
    work_.add(cutout->pixels(), [this, cutout = *cutout, index, filter, options] {
        return [this, index, filter, options, picture = AtlasPicture(trim(cutout.cut(), filter))]() mutable {
            writer_.tables().cels[index] = atlas_.add(std::move(picture), filter, options);
        };
    });
}

TileRecord ArtBaker::bake(const TileDefinition& tile, const Scene& scene) {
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
    const auto sheet = loader_.lay_out(sprite.frames);
    if (!sheet) return {};
    PackTables& tables = writer_.tables();
    SpriteRecord record;
    record.name = writer_.add_text(sprite.name);
    record.cels = appended(tables.cels, [&] {
        for (const ImageSource& source : sheet->frames) add_cel(source, sprite, scene.filter);
    });
    const std::size_t first_step = tables.steps.size();
    const auto add_track = [&](const TrackDefinition& track, Playback playback) {
        const Range steps = appended(tables.steps, [&] {
            for (const StepRecord& step : steps_of(track, playback, sheet->frames.size(), sheet->columns))
                tables.steps.push_back({step.end, record.cels.first + step.shows});
        });
        tables.tracks.push_back({steps, track.mirrored});
        return steps.count > 0;
    };
    record.clips = appended(tables.clips, [&] {
        for (const ClipDefinition& clip : sprite.clips) {
            // A fault in one direction is seldom news in the next.
            const Range tracks = appended(tables.tracks, [&] {
                std::ranges::find_if_not(clip.tracks,
                                         [&](const auto& track) { return add_track(track, clip.playback); });
            });
            tables.clips.push_back({writer_.add_text(clip.name), tracks, clip.playback != Playback::once});
        }
    });
    // The steps name cels until those have their frames.
    work_.add(0, [&tables, first_step, count = tables.steps.size() - first_step] {
        return [&tables, first_step, count] {
            for (StepRecord& step : std::span(tables.steps).subspan(first_step, count))
                step.shows = tables.cels[step.shows];
        };
    });
    if (sprite.default_clip) record.default_clip = ClipId{record.clips.first + *sprite.default_clip};
    return record;
}

ImageId ArtBaker::bake(const ImageSource& image, const Scene& scene) {
    // Frames are numbered in the order in which they are asked for.
    finish();
    const auto cutout = loader_.locate(image);
    return cutout ? ImageId{atlas_.add(AtlasPicture(cutout->cut()), scene.filter, {.alone = true})} : none<ImageId>;
}

std::uint32_t ArtBaker::add_frame(const Image& image, Alpha alpha, glm::dvec2 pivot, Filter filter) {
    if (image.pixels.empty()) return add_frame(Image({1, 1}, transparent), alpha, pivot, filter);
    finish();
    ImageSource source;
    source.premultiplied = alpha == Alpha::premultiplied;
    return atlas_.add(AtlasPicture(trim(cut_out(image, {{0, 0}, image.size}, source), filter)), filter,
                      {.pivot = bounded_pivot(pivot)});
}

std::optional<Picture> ArtBaker::pixels_of(const ImageSource& source) {
    const auto cutout = loader_.locate(source);
    return cutout ? std::optional(cutout->cut()) : std::nullopt;
}

}  // namespace laige
