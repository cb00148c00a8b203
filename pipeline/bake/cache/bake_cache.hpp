#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "io/digest.hpp"
#include "io/temporary_file.hpp"

namespace laige {

/// The bake must start again, without what the cache held.
struct DamagedCache : std::runtime_error {
    DamagedCache() : std::runtime_error("the bake cache is damaged") {}
};

/// What the last bake of some scenes worked out, each result under a digest of all that it depends on. A *fact* is a
/// small value, and all are in memory; a *blob* stays in the file until it is read.
///
/// Only the build that wrote a file reads it, so values are stored as they lie in memory. A file is never changed but
/// only replaced, so bakes need no locks. Only the const functions may be called from several threads.
class BakeCache {
public:
    /// With an empty path, facts last as long as this object, and blobs are dropped.
    explicit BakeCache(std::filesystem::path file) : path_(std::move(file)) {}

    /// Finds nothing in a file that is missing, or whose index is damaged.
    void load();

    template <class Fact>
    std::optional<Fact> peek(Digest key) const {
        const auto found = facts_.find(key);
        return found != facts_.end() ? std::optional(fact_at<Fact>(found->second)) : std::nullopt;
    }

    /// `peek`, and the fact is kept for the next bake.
    template <class Fact>
    std::optional<Fact> recall(Digest key) {
        const auto found = facts_.find(key);
        if (found == facts_.end()) return std::nullopt;
        found->second.used = true;
        return fact_at<Fact>(found->second);
    }

    template <class Fact>
        requires std::is_trivially_copyable_v<Fact>
    void remember(Digest key, const Fact& fact) {
        add_fact(key, std::as_bytes(std::span(&fact, 1)));
    }

    /// Of the last bake's blobs.
    std::optional<std::size_t> blob_size(Digest key) const;

    /// Appends one of the last bake's blobs to `bytes`, and keeps it for the next. Throws `DamagedCache`.
    void read_blob(Digest key, std::vector<std::byte>& bytes);

    /// Adds a blob for the next bake. Before `save`, it hides no blob of the last.
    void write_blob(Digest key, std::span<const std::byte> bytes);

    /// Leaves out one of the last bake's blobs, even though it was read.
    void forget_blob(Digest key);

    /// If anything is new, replaces the file with what this bake has used. If that fails, there is no new file.
    void save();

private:
    struct Extent {
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };
    struct FactPlace {
        Extent extent;  ///< In `fact_bytes_`.
        bool used = false;
    };
    struct Blob {
        Extent extent;  ///< In the file.
        Digest checksum;
    };
    struct EarlierBlob {
        Blob blob;
        bool used = false;
    };

    template <class Fact>
    Fact fact_at(const FactPlace& place) const {
        Fact fact;
        std::memcpy(static_cast<void*>(&fact), fact_bytes_.data() + place.extent.offset, sizeof fact);
        return fact;
    }

    void add_fact(Digest key, std::span<const std::byte> bytes);
    bool read_checked(const Blob& blob, std::vector<std::byte>& bytes);
    bool is_writable();
    Blob append(std::span<const std::byte> bytes);
    void write_index();

    std::filesystem::path path_;
    std::ifstream earlier_;
    std::vector<std::byte> fact_bytes_;
    DigestMap<FactPlace> facts_;
    DigestMap<EarlierBlob> earlier_blobs_;
    bool has_new_facts_ = false;

    std::optional<TemporaryFile> next_;
    std::error_code write_error_;
    std::uint64_t written_ = 0;
    DigestMap<Blob> next_blobs_;
};

}  // namespace laige
