#include "bake/art_baker.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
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

const Cutout& cutout_of(const Sheet& sheet, std::size_t frame) {
    return sheet.frames[frame % sheet.frames.size()];
}

FrameOptions with_unlit(FrameOptions options, const Cutout& cutout, const std::optional<AtlasPicture>& mask) {
    options.wholly_unlit = cutout.is_wholly_unlit();
    options.mask = shared_mask(mask);
    return options;
}

ShapedThing thing_of(const TileDefinition& tile, const Scene& scene) {
    return {scene, tile.shape, {0.5, 0.5}, tile.slope, tile.in_joining_set && tile.slope.is_level()};
}

}  // namespace

struct ArtBaker::Sheets {
    std::optional<Sheet> top;
    std::optional<Sheet> image;
    std::optional<Sheet> left;
    std::optional<Sheet> right;
    const FrameSource* images = nullptr;          ///< That of `image`.
    std::array<std::optional<Sheet>, 3> turns{};  ///< Those that have pictures of their own.
};

/// One picture of pre-drawn art, at one turn.
struct ArtBaker::Source {
    Cutout cutout;
    std::optional<glm::dvec2> pivot{};  ///< The turn's own.
    const HeightMapSource* height_map = nullptr;
    std::size_t image = 0;
    bool mirrored = false;
    Cut cut{};

    std::optional<ShapeBaker::View> view(std::optional<AtlasPicture> Cut::* form, const FrameOptions& options) const {
        const std::optional<AtlasPicture>& picture = cut.*form ? cut.*form : cut.grown;
        if (!picture) return std::nullopt;
        const std::optional<AtlasPicture>& mask = &picture == &cut.grown ? cut.grown_mask : cut.plain_mask;
        return {{*picture, with_unlit(options, cutout, mask), cutout, height_map, image, mirrored}};
    }

    glm::dvec2 pivot_or(const std::optional<glm::dvec2>& given, glm::dvec2 usual) const {
        return pivot.value_or(given.value_or(cutout.source->pivot.value_or(usual)));
    }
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

void ArtBaker::lay_out_turns(const ShapeDefinition& shape, Sheets& sheets) {
    for (std::size_t index = 0; sheets.image && index < shape.turns.size(); ++index) {
        std::optional<Sheet>& sheet = sheets.turns[index] = loader_.lay_out(shape.turns[index].frames);
        if (!sheet || sheet->frames.size() == sheets.image->frames.size()) continue;
        diagnostics_.error(shape.turns[index].where, fmt::format("this turn has {} frames, and turn 0 has {}",
                                                                 sheet->frames.size(), sheets.image->frames.size()));
        sheet.reset();
    }
}

void ArtBaker::cut_turns(const ShapedThing& thing, const Sheets& sheets, std::size_t frame, const auto& prepare,
                         auto use) {
    const auto source_of = [&](const Sheet& sheet, const FrameSource& images,
                               const std::optional<HeightMapSource>& map) {
        const Cutout& cutout = cutout_of(sheet, frame);
        return Source{
            cutout, {}, map ? &*map : nullptr, static_cast<std::size_t>(cutout.source - images.images.data())};
    };
    if (!sheets.image) return;
    const Source first = source_of(*sheets.image, *sheets.images, thing.shape.height_map);
    const auto others = thing.shape.turns.empty() ? nullptr : std::make_shared<std::vector<Source>>();
    for (std::size_t index = 0; index < thing.shape.turns.size() && thing.turns() > 1; ++index) {
        const TurnArt& turn = thing.shape.turns[index];
        const std::optional<Sheet>& sheet = sheets.turns[index];
        Source& source = others->emplace_back(sheet ? source_of(*sheet, turn.frames, turn.height_map) : first);
        source.pivot = turn.pivot;
        source.mirrored = turn.mirrored;
        queue_.add(prepare(source), [others, index](const Cut& cut) { (*others)[index].cut = cut; });
    }
    queue_.add(prepare(first), [this, thing, own = first, others, use](const Cut& cut) mutable {
        own.cut = cut;
        use(cut, [&](std::optional<AtlasPicture> Cut::* form, const auto& options_of) {
            const auto view_of = [&](const Source& source) { return source.view(form, options_of(source)); };
            ShapeBaker::Views views{view_of(own)};
            if (!views[0]) return no_index;
            if (thing.is_plain()) return atlas_.add(views[0]->picture, thing.scene.filter, views[0]->options);
            for (std::size_t index = 0; others && index < others->size(); ++index)
                views[index + 1] = view_of((*others)[index]);
            return shapes_.add(thing, views);
        });
    });
}

std::uint32_t ArtBaker::paint(const ShapedThing& thing, const Sheets& sheets, std::size_t frame) {
    // Frames are numbered in the order in which they are asked for, whatever the cache has.
    queue_.finish();
    std::vector<Cutout> cutouts;
    std::vector<ArtFile*> files;
    for (const std::optional<Sheet>* sheet : {&sheets.top, &sheets.left, &sheets.right}) {
        if (!*sheet) continue;
        const Cutout& cutout = cutouts.emplace_back(cutout_of(**sheet, frame));
        files.insert(files.end(), {cutout.file, cutout.mask});
    }
    if (!diagnostics_.ok() || !atlas_.check_limits()) return no_index;
    return shapes_.paint(thing, cutouts, [&] {
        loader_.load(files);
        return std::ranges::all_of(cutouts, [&](const Cutout& cutout) { return loader_.has_pixels(cutout); });
    });
}

void ArtBaker::add_picture(const TileDefinition& tile, const Sheets& sheets, std::size_t frame, const Scene& scene) {
    const auto pivot_of = [&tile, half = scene.projection.tile_size() / 2.0](const Source& source) {
        return bounded_pivot(source.pivot_or(tile.pivot, {half.x, source.cutout.full_size().y - half.y}) - tile.offset);
    };
    const auto options_of = [&tile, pivot_of, identity = identity_of("image", tile.name, frame)](const Source& source) {
        FrameOptions options{.pivot = pivot_of(source), .identity = identity};
        if (const std::optional<glm::ivec2> top = source.cut.shape.top) {
            // A shape says where its picture is.
            const bool shaped = !tile.shape.boxes.empty() || !tile.slope.is_level();
            const glm::ivec2 sink(0, std::clamp(-top->y, 0, shaped ? 0 : tile.most_sink));
            options.pivot = bounded_pivot(pivot_of(source) - glm::dvec2(sink));
            options.top = *top + sink;
        }
        return options;
    };
    const auto prepare = [&](const Source& source) {
        return Recipe{source.cutout, Recipe::Tile{pivot_of(source), form_rules_of(scene)}};
    };
    cut_turns(thing_of(tile, scene), sheets, frame, prepare,
              [this, options_of, index = writer_.tables().looks.size() - 1](const Cut& cut, const auto& add) {
                  LookRecord& look = writer_.tables().looks[index];
                  if (cut.grown) look.ground_picture = add(&Cut::grown, options_of);
                  look.picture = cut.plain ? add(&Cut::plain, options_of) : look.ground_picture;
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
        if (cut.plain)
            writer_.tables().looks[index].*part =
                atlas_.add(*cut.plain, filter, with_unlit(options, cutout, cut.plain_mask));
    });
}

void ArtBaker::add_look(const TileDefinition& tile, const Sheets& sheets, std::size_t frame, const Scene& scene) {
    if (sheets.top && !tile.shape.boxes.empty()) {
        const std::uint32_t picture = paint(thing_of(tile, scene), sheets, frame);
        writer_.tables().looks.push_back({.picture = picture, .ground_picture = picture});
        return;
    }
    const auto add_face = [&](const std::optional<Sheet>& sheet, std::uint32_t LookRecord::* part,
                              std::string_view name) {
        if (sheet)
            add_texture(cutout_of(*sheet, frame), part, scene.filter,
                        {.identity = identity_of(name, tile.name, frame)});
    };
    writer_.tables().looks.emplace_back();
    add_face(sheets.top, &LookRecord::top, "top");
    add_face(sheets.left, &LookRecord::left, "left");
    add_face(sheets.right, &LookRecord::right, "right");
    if (sheets.image) add_picture(tile, sheets, frame, scene);
}

void ArtBaker::add_cel(const SpriteDefinition& sprite, const Sheets& sheets, std::size_t frame, const Scene& scene) {
    const auto has_directions = [](const ClipDefinition& clip) { return clip.tracks.size() > 1; };
    const ShapedThing thing{scene, sprite.shape, {}, {}, std::ranges::any_of(sprite.clips, has_directions)};
    const std::size_t index = writer_.tables().cels.size();
    writer_.tables().cels.push_back(no_index);
    if (sprite.textured) {
        writer_.tables().cels[index] = paint(thing, sheets, frame);
        return;
    }
    // Unless the pack says what each turn shows, the runtime mirrors an oblong footprint's picture.
    std::optional<std::array<TurnedFrame, 3>> turns;
    if (thing.has_all_sides && thing.turns() > 1 && sprite.footprint.x != sprite.footprint.y)
        turns.emplace().fill({no_index});
    const auto options_of = [&sprite, turns,
                             identity = identity_of("sprite", sprite.name, frame)](const Source& source) {
        const glm::dvec2 usual = glm::dvec2(source.cutout.full_size()) * glm::dvec2(0.5, 1);
        return FrameOptions{.pivot = bounded_pivot(source.pivot_or(sprite.pivot, usual)),
                            .footprint = sprite.footprint,
                            .identity = identity,
                            .turns = turns};
    };
    cut_turns(
        thing, sheets, frame,
        [&](const Source& source) { return Recipe{source.cutout, Recipe::Trimmed{scene.filter}}; },
        [this, index, options_of](const Cut& /*cut*/, const auto& add) {
            writer_.tables().cels[index] = add(&Cut::plain, options_of);
        });
}

TileRecord ArtBaker::bake(const TileDefinition& tile, const Scene& scene) {
    if (!atlas_.check_limits()) return {};
    Sheets sheets{loader_.lay_out(tile.top), loader_.lay_out(tile.image), loader_.lay_out(tile.left),
                  loader_.lay_out(tile.right), &tile.image};
    lay_out_turns(tile.shape, sheets);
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
    return {writer_.add_text(tile.name),
            {},
            range,
            !tile.animation || tile.animation->playback != Playback::once,
            tile.slope};
}

SpriteRecord ArtBaker::bake(const SpriteDefinition& sprite, const Scene& scene) {
    if (!atlas_.check_limits()) return {};
    Sheets sheets{{}, {}, loader_.lay_out(sprite.left), loader_.lay_out(sprite.right), &sprite.frames};
    const std::optional<Sheet>& sheet = (sprite.textured ? sheets.top : sheets.image) = loader_.lay_out(sprite.frames);
    if (!sheet) return {};
    lay_out_turns(sprite.shape, sheets);
    PackTables& tables = writer_.tables();
    SpriteRecord record;
    record.name = writer_.add_text(sprite.name);
    record.cels = appended(tables.cels, [&] {
        for (std::size_t frame = 0; frame < sheet->frames.size(); ++frame) add_cel(sprite, sheets, frame, scene);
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
            if (cut.plain)
                id =
                    ImageId{atlas_.add(*cut.plain, scene.filter, with_unlit({.alone = true}, *cutout, cut.plain_mask))};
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
