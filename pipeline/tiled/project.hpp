#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tiled/context.hpp"
#include "tiled/element.hpp"

namespace laige::tiled {

/// The classes of a map's Tiled project. No file is read until one is asked for.
class Project {
public:
    /// Without a `file`, the projects are those in the nearest folder that has any, from the map's upwards.
    Project(std::filesystem::path map, std::optional<std::filesystem::path> file, Location named_at,
            ImportContext& context);

    /// An element whose properties are the class's members, or null if the project has no such class for that `use`:
    /// property, map, layer, object, tile, tileset or wangcolor.
    const Element* find_class(const std::string& name, std::string_view use);

private:
    struct Class {
        Element definition;
        std::filesystem::path project;
    };

    using Classes = std::map<std::string, std::vector<Class>>;

    Classes read_all();
    const Element* choose(const std::string& name, std::string_view use);

    std::filesystem::path map_;
    std::optional<std::filesystem::path> file_;
    Location named_at_;
    ImportContext& context_;
    Memo<Classes> classes_;
    std::map<std::pair<std::string, std::string>, Memo<const Element*>> chosen_;
};

}  // namespace laige::tiled
