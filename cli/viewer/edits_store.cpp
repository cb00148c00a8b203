#include "viewer/edits_store.hpp"

#include <fmt/format.h>

#include "failure.hpp"
#include "laige/files.hpp"

namespace laige::cli {
namespace {

namespace fs = std::filesystem;

Result<std::string> contents_of(const fs::path& path) {
    std::error_code error;
    if (!fs::exists(destination_of(path).value_or(path), error) && !error) return std::string();
    return read_file(path, most_edits_bytes);
}

fs::path unused_name(const fs::path& beside, std::string_view suffix) {
    for (int number = 1;; ++number) {
        fs::path path = beside;
        path.replace_extension(fmt::format("{}{}.yaml", suffix, number == 1 ? "" : fmt::format("-{}", number)));
        if (std::error_code error; !fs::exists(path, error)) return path;
    }
}

}  // namespace

void EditsStore::choose(const fs::path& named) {
    if (named == named_ && !path_.empty()) return;
    named_ = named;
    path_ = named.empty() ? unused_name(input_, ".edits") : named;
    on_disk_.reset();
}

void EditsStore::read() {
    watch_.begin_reading();
    watch_.add({&path_, 1});
    const Result<std::string> bytes = contents_of(path_);
    if (!bytes) {
        on_disk_.reset();
        errors_ = report_of(Failure(bytes.error().message));
        return;
    }
    if (on_disk_ == *bytes) return;
    on_disk_ = *bytes;
    Diagnostics diagnostics;
    const ParsedEdits parsed = parse_edits(path_, *bytes, diagnostics);
    errors_ = diagnostics.report();
    if (diagnostics.ok()) saved_ = EditsText(parsed);
}

fs::path EditsStore::left_over() const {
    fs::path plain = path_;
    plain.replace_extension(".unsaved.yaml");
    std::error_code error;
    return fs::exists(plain, error) && plain != recovery_ ? plain : fs::path();
}

Result<> EditsStore::update(const Overrides& edits) {
    unsaved_ = edits != saved();
    if (!unsaved_) {
        drop_recovery();
        return {};
    }
    const fs::path path = recovery_.empty() ? unused_name(path_, ".unsaved") : recovery_;
    if (auto written = replace_file(path, saved_.changed_to(edits).text()); !written) return written;
    recovery_ = path;
    return {};
}

Result<> EditsStore::save(const Overrides& edits) {
    if (!errors_.empty())
        return fail(ErrorCode::invalid, "not saved, as " + quote(path_.string()) + " has errors; mend them first");
    if (std::error_code error; edits == saved() && fs::exists(path_, error)) return update(edits);
    EditsText next = saved_.changed_to(edits);
    std::string text = next.text();
    if (auto written = replace_file(path_, text); !written) return written;
    on_disk_ = std::move(text);
    saved_ = std::move(next);
    return update(edits);
}

void EditsStore::drop_recovery() {
    std::error_code ignored;
    fs::remove(recovery_, ignored);
    recovery_.clear();
}

}  // namespace laige::cli
