#include "bake/picture_loader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "bake/cache/noted_images.hpp"
#include "parallel.hpp"

namespace laige {
namespace {

Digest digest_of_file(const ArtFile& file, const ImageSummary& summary) {
    Hasher hasher("file");
    hasher.add(summary.hash, file.path.extension().string());
    for (const std::string& layer : file.layers) hasher.add(layer);
    if (file.as_mask) hasher.add(file.as_mask->is_layer, file.as_mask->colour_key);
    return hasher.digest();
}

/// The bytes are read anew, since keeping those of all files could take more memory than the atlas.
Result<std::vector<Image>> frames_of(const ArtFile& file) {
    const auto content = ImageFile::read(file.path);
    const auto summary = content.and_then([](const ImageFile& read) { return read.summary(); });
    if (!summary || digest_of_file(file, *summary) != file.digest) throw ChangedArt(file);
    auto frames = content->decode(file.layers);
    const auto is_as_stated = [&](const Image& frame) { return frame.size == *file.size; };
    if (frames && (frames->empty() || !std::ranges::all_of(*frames, is_as_stated)))
        return fail(ErrorCode::invalid,
                    quote(file.path.string()) + " is not of the size that it states; save it again");
    if (frames && file.as_mask) convert_to_greys(*frames, *file.as_mask);
    return frames;
}

}  // namespace

ChangedArt::ChangedArt(const ArtFile& file)
    : std::runtime_error(quote(file.path.string()) + " keeps changing while it is read; bake again"),
      where(file.first_use.value_or(Location::start_of(file.path))) {}

Digest Cutout::digest() const {
    // A new field stops this from compiling until it is named here. The file's digest stands for `path`, `layers` and
    // `summary`, and `corner` and `size` for `rect`.
    const auto& [path, where, layers, frame, premultiplied, colour_key, rect, swap_axes, flip_x, flip_y, resized,
                 untrimmed, pivot, summary, unlit] = *source;
    Hasher hasher("cutout");
    hasher.add(file->digest, corner, size, frame, premultiplied, colour_key, swap_axes, flip_x, flip_y, resized, pivot);
    if (unlit) hasher.add(mask != nullptr ? mask->digest : Digest());
    if (untrimmed) {
        const auto& [inner_corner, outer_size, untrimmed_where] = *untrimmed;
        hasher.add(inner_corner, outer_size);
    }
    return hasher.digest();
}

Picture Cutout::cut_in_greys() const {
    Picture art = cut();
    Image greys(art.image.size, source->unlit ? Colour() : transparent);
    if (mask != nullptr) {
        ImageSource cutting = *source;
        cutting.colour_key.reset();
        cutting.premultiplied = true;
        greys = cut_out(mask->frames[mask->frames.size() == 1 ? 0 : source->frame], {corner, size}, cutting).image;
    }
    return {coloured_with(greys, std::move(art.image)), art.corner};
}

ArtFile& PictureLoader::file_of(const std::filesystem::path& path, const std::vector<std::string>& layers,
                                const std::optional<MaskRules>& as_mask, const std::optional<ImageSummary>& summary) {
    for (auto [entry, end] = by_path_.equal_range(path.native()); entry != end; ++entry) {
        if (entry->second->layers == layers && entry->second->as_mask == as_mask) return *entry->second;
    }
    files_.push_back({path, layers, as_mask, summaries_ == Summaries::current ? summary : std::nullopt});
    by_path_.emplace(path.native(), &files_.back());
    return files_.back();
}

ArtFile& PictureLoader::file_of(const ImageSource& source) {
    return file_of(source.path, source.layers, std::nullopt, source.summary);
}

ArtFile* PictureLoader::mask_of(const ImageSource& source) {
    if (!source.unlit || source.unlit->mask.empty()) return nullptr;
    const std::vector<std::string>& layers = source.unlit->layers;
    return &file_of(source.unlit->mask, layers, MaskRules{!layers.empty(), source.colour_key}, std::nullopt);
}

void PictureLoader::survey(ArtFile& file) const {
    const Result<ImageSummary> read = file.summary ? *file.summary : read_image_summary(file.path, notes_);
    file.size = read.map([&](const ImageSummary& summary) {
        file.digest = digest_of_file(file, summary);
        file.decodes = cache_.peek<glm::ivec2>(file.digest).has_value();
        return summary.size;
    });
}

void PictureLoader::read_ahead(std::span<const Scene> scenes, const ProgressListener& listener) {
    if (summaries_ == Summaries::current) notes_ = scenes.front().notes;
    for_each_image(scenes, [&](const ImageSource& source, const auto& /*grid*/) {
        file_of(source);
        mask_of(source);
    });
    std::vector<ArtFile*> unread;
    for (ArtFile& file : files_) {
        if (!file.summary) unread.push_back(&file);
    }
    // Each missing file costs a search for a name like it, so a scene whose art is all gone gives up early.
    std::atomic<std::size_t> failures = 0;
    for_each_in_parallel(unread.size(), [&](std::size_t index, std::size_t worker) {
        if (failures > Diagnostics::most_kept) return;
        if (worker == 0 && listener) listener({"reading images", index, unread.size()});
        survey(*unread[index]);
        failures += unread[index]->size ? 0 : 1;
    });
}

bool PictureLoader::use(ArtFile& file, const Location& where) {
    if (!file.first_use) {
        file.first_use = where;
        if (file.size == glm::ivec2(0)) survey(file);
        if (!file.size) diagnostics_.error(where, file.size.error().message);
        if (file.decodes) cache_.recall<glm::ivec2>(file.digest);
    }
    return file.size.has_value();
}

bool PictureLoader::fits(ArtFile& mask, const ArtFile& file, const Location& where) {
    if (!use(mask, where)) return false;
    if (*mask.size == *file.size) return true;
    diagnostics_.error(
        where, fmt::format("the mask {} is {}x{}, and its art {} is {}x{}", quote(mask.path.string()), mask.size->x,
                           mask.size->y, quote(file.path.string()), file.size->x, file.size->y));
    return false;
}

std::optional<Cutout> PictureLoader::locate(const ImageSource& source) {
    if (diagnostics_.count() >= Diagnostics::most_kept) return std::nullopt;
    ArtFile& file = file_of(source);
    if (!use(file, source.where)) return std::nullopt;
    ArtFile* mask = mask_of(source);
    if (source.unlit && mask != nullptr && !fits(*mask, file, source.unlit->where)) return std::nullopt;
    if (!source.rect) return Cutout{&file, &source, {0, 0}, *file.size, mask};
    const ImageRect& rect = *source.rect;
    const glm::ivec2 end = rect.corner + rect.size;
    if (std::min(rect.size.x, rect.size.y) > 0 && std::min(rect.corner.x, rect.corner.y) >= 0 &&
        end.x <= file.size->x && end.y <= file.size->y)
        return Cutout{&file, &source, rect.corner, rect.size, mask};
    diagnostics_.error(
        rect.where,
        fmt::format("the rectangle from ({}, {}) to ({}, {}) is not inside {}, which is {}x{}", rect.corner.x,
                    rect.corner.y, end.x, end.y, quote(source.path.string()), file.size->x, file.size->y));
    return std::nullopt;
}

std::optional<Sheet> PictureLoader::lay_out(const FrameSource& source) {
    Sheet sheet{{}, source.images.size()};
    bool whole = true;
    for (const ImageSource& image : source.images) {
        const auto cutout = locate(image);
        whole = whole && cutout;
        if (!cutout) continue;
        if (!source.grid) {
            sheet.frames.push_back(*cutout);
            continue;
        }
        const SheetGrid& grid = *source.grid;
        const glm::ivec2 count = grid.count_in(cutout->size);
        if (count.x <= 0 || count.y <= 0 ||
            sheet.frames.size() + static_cast<std::size_t>(count.x) * count.y > max_frames) {
            diagnostics_.error(grid.where, fmt::format("'grid' must give from 1 to {} frames, and its picture is {}x{}",
                                                       max_frames, cutout->size.x, cutout->size.y));
            return std::nullopt;
        }
        sheet.columns = static_cast<std::size_t>(count.x);
        for (int index = 0; index < count.x * count.y; ++index)
            sheet.frames.push_back(
                {cutout->file, &image, cutout->corner + grid.corner_of(index, count.x), grid.size, cutout->mask});
    }
    return whole && !sheet.frames.empty() ? std::optional(std::move(sheet)) : std::nullopt;
}

void PictureLoader::load(std::span<ArtFile* const> files) {
    std::vector<ArtFile*> wanted(files.begin(), files.end());
    std::erase(wanted, nullptr);
    std::ranges::sort(wanted);
    wanted.erase(std::ranges::unique(wanted).begin(), wanted.end());
    for (ArtFile* file : std::exchange(loaded_, wanted)) {
        if (!std::ranges::binary_search(wanted, file)) file->frames.clear();
    }
    std::erase_if(wanted, [](const ArtFile* file) { return !file->size || !file->frames.empty(); });
    for_each_in_parallel(wanted.size(), [&](std::size_t index, std::size_t /*worker*/) {
        ArtFile& file = *wanted[index];
        if (auto frames = frames_of(file)) {
            file.frames = std::move(*frames);
        } else {
            file.size = fail(frames.error());
        }
    });
    for (ArtFile* file : wanted) {
        file->decodes = file->size.has_value();
        if (file->size) {
            cache_.remember(file->digest, *file->size);
        } else if (file->first_use) {
            diagnostics_.error(*file->first_use, file->size.error().message);
        }
    }
}

bool PictureLoader::has_pixels(const Cutout& cutout) {
    const ImageSource& source = *cutout.source;
    const auto has_frame = [&](const ArtFile& file, const Location& where) {
        if (file.frames.empty()) return false;
        if (source.frame >= 0 && source.frame < std::ssize(file.frames)) return true;
        diagnostics_.error(where, fmt::format("{} has no frame {}; its last is {}", quote(file.path.string()),
                                              source.frame, file.frames.size() - 1));
        return false;
    };
    if (!has_frame(*cutout.file, source.where)) return false;
    // A still mask serves every frame.
    return !source.unlit || cutout.mask == nullptr || cutout.mask->frames.size() == 1 ||
           has_frame(*cutout.mask, source.unlit->where);
}

void PictureLoader::check_unused() {
    for (ArtFile& file : files_) {
        if (file.first_use && file.size && !file.decodes && !cache_.peek<glm::ivec2>(file.digest))
            load(std::array{&file});
    }
}

}  // namespace laige
