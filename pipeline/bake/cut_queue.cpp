#include "bake/cut_queue.hpp"

#include "parallel.hpp"

namespace laige {
namespace {

/// Pixels that are decoded or cut at a time: the first if that keeps all cores busy, and else up to the second.
constexpr std::uint64_t usual_batch_pixels = std::uint64_t{1} << 20;
constexpr std::uint64_t largest_batch_pixels = std::uint64_t{1} << 25;
constexpr std::size_t most_waiting_uses = std::size_t{1} << 17;

/// How many of the first items make a batch.
std::size_t batch_of(const auto& items, const auto& pixels_of) {
    static const std::size_t cores = core_count();
    std::size_t count = 0;
    for (std::uint64_t pixels = 0; count < items.size(); pixels += pixels_of(items[count++])) {
        if (pixels >= (count % cores == 0 ? usual_batch_pixels : largest_batch_pixels)) break;
    }
    return count;
}

}  // namespace

void CutQueue::add(const Recipe& recipe, Use use) {
    const Digest key = recipe.digest();
    const std::optional<Cut> known = cache_.recall<Cut>(key);
    if (known && uses_.empty()) {
        use(*known);
        return;
    }
    uses_.emplace_back(key, std::move(use));
    if (!known && queued_.insert(key).second) {
        const Cutout& cutout = recipe.cutout;
        const Digest files = cutout.mask == nullptr
                                 ? cutout.file->digest
                                 : Hasher("masked").add(cutout.file->digest, cutout.mask->digest).digest();
        const auto [entry, added] = file_indices_.emplace(files, files_.size());
        if (added) files_.push_back({recipe.cutout.file, {}});
        FileJobs& file = files_[entry->second];
        file.jobs.push_back({key, recipe});
        file.jobs.back().recipe.cutout.file = file.file;  // which may be an equal copy
        file.jobs.back().recipe.cutout.mask = file.jobs.front().recipe.cutout.mask;
    }
    if (uses_.size() == most_waiting_uses) finish();
}

void CutQueue::run(std::span<const Job* const> jobs) {
    std::vector<Cut> cuts(jobs.size());
    std::vector<PixelStore> pixels(core_count());
    for_each_in_parallel(jobs.size(), [&](std::size_t index, std::size_t worker) {
        cuts[index] = jobs[index]->recipe.follow(pixels[worker]);
    });
    for (std::size_t index = 0; index < jobs.size(); ++index) cache_.remember(jobs[index]->key, cuts[index]);
    for (PixelStore& some : pixels) atlas_.keep(std::move(some));
}

void CutQueue::cut_files(std::span<const FileJobs> files) {
    std::vector<ArtFile*> wanted;
    for (const FileJobs& file : files) {
        wanted.push_back(file.file);
        wanted.push_back(file.jobs.front().recipe.cutout.mask);
    }
    loader_.load(wanted);
    std::vector<const Job*> jobs;
    for (const FileJobs& file : files) {
        for (const Job& job : file.jobs) {
            if (loader_.has_pixels(job.recipe.cutout)) jobs.push_back(&job);
        }
    }
    for (std::span<const Job* const> rest = jobs; !rest.empty() && atlas_.check_limits();) {
        const std::size_t count = batch_of(rest, [](const Job* job) { return job->recipe.cutout.pixels(); });
        run(rest.first(count));
        rest = rest.subspan(count);
    }
}

void CutQueue::finish() {
    const auto decoded_pixels = [](const FileJobs& file) {
        const glm::ivec2 size = file.file->size.value_or(glm::ivec2(0));
        return static_cast<std::uint64_t>(size.x) * size.y * (1 + file.jobs.back().recipe.cutout.source->frame);
    };
    TaskCounter counter(listener_, "decoding images", files_.size());
    for (std::span<const FileJobs> rest = files_; !rest.empty() && atlas_.check_limits();) {
        const std::size_t count = batch_of(rest, decoded_pixels);
        counter.begin(count);
        cut_files(rest.first(count));
        rest = rest.subspan(count);
    }
    for (const auto& [key, use] : uses_) {
        if (const auto cut = cache_.peek<Cut>(key)) use(*cut);
    }
    uses_.clear();
    files_.clear();
    file_indices_ = {};
    queued_ = {};
}

}  // namespace laige
