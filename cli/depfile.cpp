#include "depfile.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "failure.hpp"
#include "laige/files.hpp"
#include "outputs.hpp"

namespace laige::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view link_extension = ".source";

/// Whether the name has only letters, digits, signs that mean nothing to Make or Ninja, and these further ones.
bool is_spelt_with(std::string_view name, std::string_view further) {
    const auto harmless = [&](char sign) {
        const bool letter = (sign >= 'a' && sign <= 'z') || (sign >= 'A' && sign <= 'Z') || (sign & 0x80) != 0;
        return letter || (sign >= '0' && sign <= '9') ||
               std::string_view("+,-./@_~!(){} ").find(sign) != std::string_view::npos ||
               further.find(sign) != std::string_view::npos;
    };
    // To Make, `~user` is a home folder and `archive(member)` is in an archive.
    return std::ranges::all_of(name, harmless) && !name.starts_with('~') && !name.ends_with(')') &&
           !name.ends_with(' ') && !name.ends_with(':');
}

/// Every reader takes a drive's colon as it is, and `/` on any system.
std::string after_drive(const fs::path& path) {
    std::string text = path.string().substr(path.root_name().string().size());
    std::ranges::replace(text, static_cast<char>(fs::path::preferred_separator), '/');
    return text;
}

/// `shortened` is its normal form.
bool can_name(const fs::path& path, const fs::path& shortened, DepfileReader reader) {
    const std::string name = after_drive(shortened);
    // Words such as `include`, `.IGNORE` and `-lm` are Make's own.
    const bool keyword = !shortened.has_parent_path() && (!shortened.has_extension() || name.starts_with('.'));
    // Ninja and CMake drop `folder/..`, which leads elsewhere if the folder is a link.
    return !keyword && !name.starts_with('-') && (shortened == path || is_same_file(path, shortened)) &&
           is_spelt_with(name, reader == DepfileReader::cmake ? "" : "#$:");
}

std::string escaped(const fs::path& path) {
    std::string text = path.root_name().generic_string();
    for (const char sign : after_drive(path)) {
        if (sign == ' ' || sign == '#' || sign == ':') text += '\\';
        if (sign == '$') text += '$';
        text += sign;
    }
    return text;
}

/// The link's name comes from the source's, so an earlier depfile never leads to another file.
fs::path link_to(const fs::path& source, const fs::path& folder, DepfileReader reader) {
    const fs::path target = fs::absolute(source);
    fs::path link = folder / fmt::format("{:016x}{}", std::hash<std::string>{}(target.string()), link_extension);
    if (!can_name(link, normal_form(link), reader)) {
        throw Failure(
            fmt::format("a depfile can name neither {} nor a link to it in {}; give the depfile a plainer path",
                        quote(source.string()), quote(folder.string())));
    }
    fs::create_directories(folder);
    std::error_code there_already_or_impossible;
    fs::create_symlink(target, link, there_already_or_impossible);
    return link;
}

void remove_other_links(const fs::path& folder, const std::set<fs::path>& kept) {
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
        if (entry.is_symlink() && entry.path().extension() == link_extension && !kept.contains(entry.path()))
            fs::remove(entry.path());
    }
}

}  // namespace

void write_depfile(const fs::path& depfile, const fs::path& pack, std::span<const fs::path> sources,
                   DepfileReader reader) {
    if (!is_spelt_with(after_drive(pack), reader == DepfileReader::cmake ? "#$:'&=[]" : "#$:"))
        throw Failure("a depfile cannot name " + quote(pack.string()) + "; give the pack a plainer path");
    const fs::path folder = depfile.string() + ".links";
    std::set<fs::path> links;
    std::string rule = escaped(pack) + ":";
    // A rule of its own lets Make go on when a source has been deleted. CMake adds these itself.
    std::string empty_rules;
    for (const fs::path& source : sources) {
        fs::path named = normal_form(source);
        if (!can_name(source, named, reader)) named = normal_form(*links.insert(link_to(source, folder, reader)).first);
        const std::string name = escaped(named);
        rule += " \\\n  " + name;
        if (reader == DepfileReader::make_or_ninja) empty_rules += name + ":\n";
    }
    require(replace_file(depfile, rule + "\n" + empty_rules));
    remove_other_links(folder, links);
}

}  // namespace laige::cli
