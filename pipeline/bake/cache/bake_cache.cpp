#include "bake/cache/bake_cache.hpp"

#include "bake/cache/cache_folder.hpp"

// A file holds the blobs, then the index, then the index's own `Blob`. The index is a series of entries, each a header
// and then a fact or a `Blob`.
namespace laige {
namespace {

struct IndexEntry {
    Digest key;
    std::uint32_t size;
    std::uint32_t is_blob;
};

std::span<const std::byte> memory_of(const auto& value) {
    return std::as_bytes(std::span(&value, 1));
}

}  // namespace

void BakeCache::load() {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path_, error)) return;
    earlier_.rdbuf()->pubsetbuf(nullptr, 0);
    earlier_.open(path_, std::ios::binary);
    Blob index;
    earlier_.seekg(-static_cast<std::streamoff>(sizeof index), std::ios::end);
    const auto index_end = static_cast<std::uint64_t>(earlier_.tellg());
    earlier_.read(reinterpret_cast<char*>(&index), sizeof index);
    if (!earlier_ || index.extent.size > index_end || index.extent.offset != index_end - index.extent.size) return;
    if (!read_checked(index, fact_bytes_)) return;

    // About as many as there will be, so that the table is not made again and again.
    facts_.reserve(fact_bytes_.size() / (2 * sizeof(IndexEntry)));
    for (std::size_t at = 0; at < fact_bytes_.size();) {
        const auto entry = fact_at<IndexEntry>({{at}});
        const FactPlace place{{at + sizeof entry, entry.size}};
        if (entry.is_blob != 0) {
            earlier_blobs_.emplace(entry.key, EarlierBlob{fact_at<Blob>(place)});
        } else {
            facts_.emplace(entry.key, place);
        }
        at += sizeof entry + entry.size;
    }
}

void BakeCache::add_fact(Digest key, std::span<const std::byte> bytes) {
    const auto [entry, added] = facts_.emplace(key, FactPlace{{fact_bytes_.size(), bytes.size()}});
    entry->second.used = true;
    if (!added) return;
    fact_bytes_.insert(fact_bytes_.end(), bytes.begin(), bytes.end());
    has_new_facts_ = true;
}

bool BakeCache::read_checked(const Blob& blob, std::vector<std::byte>& bytes) {
    bytes.resize(bytes.size() + blob.extent.size);
    const std::span<std::byte> room = std::span(bytes).last(blob.extent.size);
    earlier_.seekg(static_cast<std::streamoff>(blob.extent.offset));
    earlier_.read(reinterpret_cast<char*>(room.data()), static_cast<std::streamsize>(room.size()));
    return earlier_.good() && digest_of(room) == blob.checksum;
}

std::optional<std::size_t> BakeCache::blob_size(Digest key) const {
    const auto found = earlier_blobs_.find(key);
    return found != earlier_blobs_.end() ? std::optional<std::size_t>(found->second.blob.extent.size) : std::nullopt;
}

void BakeCache::read_blob(Digest key, std::vector<std::byte>& bytes) {
    const auto found = earlier_blobs_.find(key);
    if (found == earlier_blobs_.end() || !read_checked(found->second.blob, bytes)) throw DamagedCache();
    found->second.used = true;
}

void BakeCache::write_blob(Digest key, std::span<const std::byte> bytes) {
    if (path_.empty() || next_blobs_.contains(key)) return;
    const auto earlier = earlier_blobs_.find(key);
    if (earlier != earlier_blobs_.end() && earlier->second.blob.checksum == digest_of(bytes)) {
        earlier->second.used = true;
    } else if (is_writable()) {
        next_blobs_.emplace(key, append(bytes));
    }
}

void BakeCache::forget_blob(Digest key) {
    if (const auto found = earlier_blobs_.find(key); found != earlier_blobs_.end()) found->second.used = false;
}

bool BakeCache::is_writable() {
    if (!next_) {
        make_cache_folder(path_.parent_path());
        next_.emplace(path_.parent_path(), true, write_error_);
    }
    return !write_error_;
}

BakeCache::Blob BakeCache::append(std::span<const std::byte> bytes) {
    const Blob blob{{written_, bytes.size()}, digest_of(bytes)};
    written_ += bytes.size();
    if (written_ > most_cache_bytes) write_error_ = std::make_error_code(std::errc::file_too_large);
    if (next_ && !write_error_) write_error_ = next_->write(bytes);
    return blob;
}

void BakeCache::write_index() {
    std::vector<std::byte> index;
    const auto add = [&](Digest key, bool is_blob, std::span<const std::byte> value) {
        const IndexEntry entry{key, static_cast<std::uint32_t>(value.size()), is_blob ? 1U : 0U};
        for (const std::span<const std::byte> part : {memory_of(entry), value})
            index.insert(index.end(), part.begin(), part.end());
    };
    for (const auto& [key, blob] : next_blobs_) add(key, true, memory_of(blob));
    for (const auto& [key, place] : facts_) {
        if (place.used) add(key, false, std::span(fact_bytes_).subspan(place.extent.offset, place.extent.size));
    }
    append(memory_of(append(index)));
}

void BakeCache::save() {
    if (path_.empty()) return;
    if (!has_new_facts_ && !next_) {
        mark_as_used(path_);
        return;
    }
    std::vector<std::byte> bytes;
    for (const auto& [key, earlier] : earlier_blobs_) {
        if (!earlier.used || next_blobs_.contains(key) || !is_writable()) continue;
        bytes.clear();
        // A damaged one would leave the others of no use.
        if (!read_checked(earlier.blob, bytes)) throw DamagedCache();
        next_blobs_.emplace(key, append(bytes));
    }
    if (is_writable()) write_index();
    earlier_.close();

    std::error_code ignored;
    // The pack is about as large, and must find room on the disk.
    if (next_ && !write_error_ && std::filesystem::space(path_.parent_path(), ignored).available > written_) {
        // A rename over a file makes some file systems write the new one out at once.
        std::filesystem::remove(path_, ignored);
        write_error_ = next_->rename_to(path_);
        trim_files_like(path_);
    }
    next_.reset();
}

}  // namespace laige
