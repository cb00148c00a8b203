#pragma once

#include "io/image_timeline.hpp"
#include "laige/bake_notes.hpp"

// These do not open a file that is as it was when `notes`, which may be null, learnt of it.
namespace laige {

Result<Timeline> read_timeline(const std::filesystem::path& path, BakeNotes* notes);
Result<ImageSummary> read_image_summary(const std::filesystem::path& path, BakeNotes* notes);

}  // namespace laige
