#include <algorithm>
#include <array>

#include <gif_lib.h>

#include "io/image_format.hpp"

// giflib reads the records. stb_image's own decoder disposes of frames wrongly.
namespace laige::images {
namespace {

class GifReader {
public:
    explicit GifReader(std::string_view bytes) : rest_(bytes), file_(DGifOpen(&rest_, read, nullptr)) {
        require(file_ != nullptr);
    }
    GifReader(const GifReader&) = delete;
    GifReader& operator=(const GifReader&) = delete;
    ~GifReader() { DGifCloseFile(file_, nullptr); }

    glm::ivec2 size() const { return {file_->SWidth, file_->SHeight}; }

    /// False at the end. Each frame's pixels must be read or skipped before the next.
    bool next_frame() {
        control_ = plain;
        for (GifRecordType type{}; type != IMAGE_DESC_RECORD_TYPE;) {
            // Some writers pad records with zeros or leave the trailer out, which loses nothing of a still picture.
            while (rest_.starts_with('\0')) rest_.remove_prefix(1);
            if (rest_.empty() && file_->ImageCount == 1 && !may_be_animated_) return false;
            check(DGifGetRecordType(file_, &type));
            if (type == EXTENSION_RECORD_TYPE) read_extension();
            if (type != TERMINATE_RECORD_TYPE) continue;
            require(file_->ImageCount > 0);
            return false;
        }
        check(DGifGetImageDesc(file_));
        check_frames(file_->ImageCount, size());
        require(file_->Image.Width > 0 && file_->Image.Height > 0);
        // A patch may overhang the canvas, but not by enough to claim more than the frames may.
        patch_pixels_ += std::int64_t{file_->Image.Width} * file_->Image.Height;
        require(patch_pixels_ <= max_image_pixels);
        return true;
    }

    int milliseconds() const { return shown_milliseconds(10 * control_.DelayTime); }

    PatchPlace place() const {
        PatchPlace place{.corner = {file_->Image.Left, file_->Image.Top}};
        if (control_.DisposalMode == DISPOSE_BACKGROUND) place.disposal = Disposal::clear;
        if (control_.DisposalMode == DISPOSE_PREVIOUS) place.disposal = Disposal::restore;
        return place;
    }

    void skip_pixels() {
        int code_size = 0;
        GifByteType* block = nullptr;
        check(DGifGetCode(file_, &code_size, &block));
        while (block != nullptr) check(DGifGetCodeNext(file_, &block));
    }

    Image read_pixels() {
        const std::array<Colour, 256> colours = palette();
        Image patch({file_->Image.Width, file_->Image.Height}, transparent);
        std::vector<GifPixelType> row(patch.size.x);
        const auto read_rows = [&](int first, int step) {
            for (int y = first; y < patch.size.y; y += step) {
                check(DGifGetLine(file_, row.data(), patch.size.x));
                std::ranges::transform(row, &patch[{0, y}], [&](GifPixelType index) { return colours[index]; });
            }
        };
        read_rows(0, file_->Image.Interlace ? 8 : 1);
        for (int step = 8; file_->Image.Interlace && step > 1; step /= 2) read_rows(step / 2, step);
        return patch;
    }

private:
    static constexpr GraphicsControlBlock plain{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

    static void check(int status) { require(status != GIF_ERROR); }

    static int read(GifFileType* file, GifByteType* out, int size) {
        std::string_view& rest = *static_cast<std::string_view*>(file->UserData);
        const std::size_t count = rest.copy(reinterpret_cast<char*>(out), static_cast<std::size_t>(size));
        rest.remove_prefix(count);
        return static_cast<int>(count);
    }

    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(file_, &code, &block));
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) check(DGifExtensionToGCB(*block, block + 1, &control_));
        may_be_animated_ = may_be_animated_ || code == APPLICATION_EXT_FUNC_CODE || control_.DelayTime > 0;
        while (block != nullptr) check(DGifGetExtensionNext(file_, &block));
    }

    std::array<Colour, 256> palette() const {
        const ColorMapObject* map = file_->Image.ColorMap ? file_->Image.ColorMap : file_->SColorMap;
        require(map != nullptr);
        std::array<Colour, 256> colours;
        colours.fill({0, 0, 0, 255});
        std::transform(map->Colors, map->Colors + map->ColorCount, colours.begin(),
                       [](GifColorType colour) { return Colour{colour.Red, colour.Green, colour.Blue, 255}; });
        if (control_.TransparentColor != NO_TRANSPARENT_COLOR) colours.at(control_.TransparentColor) = transparent;
        return colours;
    }

    std::string_view rest_;
    GifFileType* file_;
    GraphicsControlBlock control_ = plain;
    std::int64_t patch_pixels_ = 0;
    bool may_be_animated_ = false;
};

Timeline gif_timeline(std::string_view bytes) {
    Timeline timeline;
    timeline.milliseconds.clear();
    for (GifReader reader(bytes); reader.next_frame(); reader.skip_pixels())
        timeline.milliseconds.push_back(reader.milliseconds());
    return timeline;
}

std::vector<Image> decode_gif(std::string_view bytes, std::span<const std::string> /*layers*/) {
    std::vector<Image> frames;
    // Counting the frames first refuses too many before any is made.
    frames.reserve(gif_timeline(bytes).milliseconds.size());
    GifReader reader(bytes);
    Image canvas(reader.size(), transparent);
    while (reader.next_frame()) frames.push_back(apply_patch(canvas, reader.read_pixels(), reader.place()));
    return frames;
}

}  // namespace

const Format gif{.matches = [](std::string_view start) { return start.starts_with("GIF8"); },
                 .size = [](std::string_view bytes) { return ClaimedSize(GifReader(bytes).size()); },
                 .timeline = gif_timeline,
                 .decode = decode_gif};

}  // namespace laige::images
