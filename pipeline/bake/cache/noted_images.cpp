#include "bake/cache/noted_images.hpp"

#include <array>

#include "laige/file_version.hpp"

namespace laige {
namespace {

/// Whether any later change would give the file another version. Two changes within a tick of the system's clock are
/// dated alike. A round time is from a file system that counts in larger steps, or from one whose times are made up.
bool is_settled(const FileVersion& version) {
    using namespace std::chrono_literals;
    return version.changed % 10ms != 0ms &&
           version.changed < (std::chrono::system_clock::now() - 100ms).time_since_epoch();
}

/// The note on one file. It must be made before the file is read.
class ImageNote {
public:
    ImageNote(const std::filesystem::path& path, BakeNotes* notes) {
        const FileVersion version = notes != nullptr ? version_of(path) : FileVersion();
        if (!is_settled(version)) return;
        notes_ = notes;
        const std::array<std::int64_t, 3> numbers{static_cast<std::int64_t>(version.inode), version.size,
                                                  version.changed.count()};
        subject_ = path.string().append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
    }

    std::optional<BakeNotes::KnownImage> find() const {
        return notes_ != nullptr ? notes_->image(subject_) : std::nullopt;
    }

    void keep(const BakeNotes::KnownImage& image) const {
        if (notes_ != nullptr) notes_->note_image(subject_, image);
    }

private:
    BakeNotes* notes_ = nullptr;
    std::string subject_;
};

}  // namespace

Result<Timeline> read_timeline(const std::filesystem::path& path, BakeNotes* notes) {
    const ImageNote note(path, notes);
    if (const auto known = note.find(); known && known->is_still)
        return Timeline{.tags = {}, .slices = {}, .size = known->summary.size, .summary = known->summary};
    return read_timeline(path).map([&](Timeline timeline) {
        const bool is_still = timeline.milliseconds.size() == 1 && timeline.milliseconds.front() == 0 &&
                              timeline.tags.empty() && timeline.slices.empty();
        if (timeline.summary) note.keep({*timeline.summary, is_still});
        return timeline;
    });
}

Result<ImageSummary> read_image_summary(const std::filesystem::path& path, BakeNotes* notes) {
    const ImageNote note(path, notes);
    if (const auto known = note.find()) return known->summary;
    const auto file = ImageFile::read(path);
    if (!file) return fail(file.error());
    auto summary = file->summary();
    if (summary) note.keep({*summary, has_still_format(*file)});
    return summary;
}

}  // namespace laige
