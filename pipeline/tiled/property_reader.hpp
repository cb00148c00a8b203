#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "tiled/project.hpp"
#include "tiled/settings.hpp"

namespace laige::tiled {

/// Each property, as the dotted names that it makes. A list or a class's value is one entry, so it is inherited or
/// replaced whole.
using PropertyMap = std::map<std::string, PropertyList>;

class PropertyReader {
public:
    PropertyReader(Project& project, ImportContext& context) : project_(project), context_(context) {}

    /// Those of the element's `properties` child.
    PropertyMap own(const Element& owner);

    /// With the members of the owner's class that `own` lacks. `use` is as for `Project::find_class`.
    PropertyList with_defaults(PropertyMap own, const std::string& class_name, std::string_view use,
                               const Location& where);

    /// The element's own, its class's, and the class itself as `tiled.class`.
    PropertyList all(const Element& owner, std::string_view use);

    /// Those among the element's own properties.
    Settings settings(const Element& element, const SettingsSource& source);

    /// Those among a class's members, or null if the project has no such class for that `use`.
    const Settings* class_settings(const std::string& class_name, std::string_view use, Owner owner);

private:
    void flatten(const Element& property, const Element* declared, const std::string& name, PropertyList& into);
    void flatten_class(const Element& property, const std::string& class_name, const std::string& name,
                       PropertyList& into);
    const PropertyMap& defaults_of(const Element& definition);

    Project& project_;
    ImportContext& context_;
    std::map<const Element*, Memo<PropertyMap>> defaults_;
    std::map<std::pair<const Element*, Owner>, Memo<Settings>> class_settings_;
};

}  // namespace laige::tiled
