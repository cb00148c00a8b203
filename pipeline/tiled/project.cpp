#include "tiled/project.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "laige/files.hpp"
#include "tiled/syntax.hpp"

namespace laige::tiled {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> projects_round(const fs::path& map, ImportContext& context) {
    std::error_code error;
    fs::path left = fs::absolute(map, error).lexically_normal().relative_path();
    for (fs::path folder = map.parent_path() / "."; !left.empty(); folder /= "..", left = left.parent_path()) {
        const FileSearch search{normal_form(folder), ".tiled-project"};
        context.possible_sources().searches.push_back(search);
        std::vector<fs::path> files = search.find();
        // All of them, since a fault in one leaves the rest unread.
        for (const fs::path& file : files) context.add_source(file);
        if (!files.empty()) return files;
    }
    return {};
}

/// An XML object type has its members directly, and calls their values defaults.
void reshape_object_type(Element& type) {
    Element members{"properties", type.where};
    members.children = std::exchange(type.children, {});
    for (Element& member : members.children) {
        if (const Attribute* value = member.find("default"); value != nullptr && !value->text.empty())
            member.attributes["value"] = *value;
    }
    type.children.push_back(std::move(members));
}

/// Before Tiled 1.9, the classes of objects and tiles were in a file of their own. Tiled goes on if that is gone.
std::vector<Element> object_types_of(const Element& project, ImportContext& context) {
    if (project.text("objectTypesFile").empty()) return {};
    const fs::path path = project.path("objectTypesFile");
    if (std::error_code error; !fs::exists(path, error)) {
        context.possible_sources().files.push_back(path);
        return {};
    }
    std::vector<Element> types = read_element(path, "objecttypes", project.where, context).children;
    for (Element& type : types) {
        (type.listed ? reshape_as_tmx : reshape_object_type)(type);
        type.attributes["useAs"] = {"object,tile", type.where};
    }
    return types;
}

std::vector<Element> classes_in(Element project, ImportContext& context) {
    std::vector<Element> classes = object_types_of(project, context);
    for (Element& type : project.children) {
        if (type.tag != "propertyTypes" || type.text("type") != "class") continue;
        for (Element& member : type.children) {
            if (member.tag == "members") member.tag = "properties";
        }
        reshape_as_tmx(type);
        classes.push_back(std::move(type));
    }
    return classes;
}

bool serves(const Element& definition, std::string_view use) {
    return !definition.has("useAs") ||
           fmt::format(",{},", definition.text("useAs")).find(fmt::format(",{},", use)) != std::string::npos;
}

bool have_same_members(const Element& a, const Element& b) {
    return std::ranges::equal(a.children, b.children, have_same_content);
}

}  // namespace

Project::Project(fs::path map, std::optional<fs::path> file, Location named_at, ImportContext& context)
    : map_(std::move(map)), file_(std::move(file)), named_at_(std::move(named_at)), context_(context) {
    // A name that is wrong is an error whether or not the map has classes.
    if (file_) context_.attempt([this] { classes_.get([this] { return read_all(); }); });
}

Project::Classes Project::read_all() {
    Classes classes;
    for (const fs::path& path : file_ ? std::vector{*file_} : projects_round(map_, context_)) {
        for (Element& definition : classes_in(read_element(path, "project", named_at_, context_), context_)) {
            std::vector<Class>& namesakes = classes[definition.text("name")];
            namesakes.push_back({std::move(definition), path});
        }
    }
    return classes;
}

const Element* Project::choose(const std::string& name, std::string_view use) {
    const Classes& classes = classes_.get([this] { return read_all(); });
    const auto namesakes = classes.find(name);
    if (namesakes == classes.end()) return nullptr;
    const Class* first = nullptr;
    for (const Class& other : namesakes->second) {
        if (!serves(other.definition, use)) continue;
        if (!first) first = &other;
        if (other.project == first->project || have_same_members(other.definition, first->definition)) continue;
        throw Fault(other.definition.where,
                    fmt::format("{} gives the class {} other members; import the map in a scene, and name its "
                                "'project' there",
                                quote(first->project.filename().string()), quote(name)));
    }
    return first ? &first->definition : nullptr;
}

const Element* Project::find_class(const std::string& name, std::string_view use) {
    if (name.empty()) return nullptr;
    return chosen_[{name, std::string(use)}].get([&] { return choose(name, use); });
}

}  // namespace laige::tiled
