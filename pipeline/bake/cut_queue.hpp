#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <unordered_set>
#include <vector>

#include "bake/atlas.hpp"
#include "bake/recipe.hpp"

namespace laige {

/// Follows the recipes that the cache has no result for. It goes file by file on all cores, so that few files are
/// decoded at a time, and hands the pixels to the atlas. Once the atlas is past a limit it does nothing more.
class CutQueue {
public:
    using Use = std::function<void(const Cut&)>;

    CutQueue(PictureLoader& loader, BakeCache& cache, Atlas& atlas, const ProgressListener& listener)
        : loader_(loader), cache_(cache), atlas_(atlas), listener_(listener) {}

    /// By the end of `finish`, each `use` has been called in the order of `add`, unless its recipe failed.
    void add(const Recipe& recipe, Use use);
    void finish();

private:
    struct Job {
        Digest key;
        Recipe recipe;
    };
    /// They have one mask too, or none.
    struct FileJobs {
        ArtFile* file;
        std::vector<Job> jobs;
    };

    void cut_files(std::span<const FileJobs> files);
    void run(std::span<const Job* const> jobs);

    PictureLoader& loader_;
    BakeCache& cache_;
    Atlas& atlas_;
    const ProgressListener& listener_;
    std::vector<std::pair<Digest, Use>> uses_;
    std::vector<FileJobs> files_;
    DigestMap<std::size_t> file_indices_;
    std::unordered_set<Digest, Digest::Hash> queued_;
};

}  // namespace laige
