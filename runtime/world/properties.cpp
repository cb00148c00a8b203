#include "laige/properties.hpp"

#include <bit>

namespace laige {
namespace {

template <class T>
T value_or(const Property& property, T otherwise) {
    const T* value = std::get_if<T>(&property);
    return value ? *value : otherwise;
}

}  // namespace

Properties::Properties(std::span<const OwnProperty> own)
    : own_(own.data()), range_{0, static_cast<std::uint32_t>(own.size())} {}

std::size_t Properties::place_of(std::string_view name) const {
    std::size_t index = 0;
    while (index < size() && name_at(index) != name) ++index;
    return index;
}

Property Properties::operator[](std::string_view name) const {
    const std::size_t index = place_of(name);
    return index < size() ? value_at(index) : Property();
}

bool Properties::flag(std::string_view name, bool otherwise) const {
    return value_or((*this)[name], otherwise);
}

double Properties::number(std::string_view name, double otherwise) const {
    const Property property = (*this)[name];
    const auto* whole = std::get_if<std::int64_t>(&property);
    return whole ? static_cast<double>(*whole) : value_or(property, otherwise);
}

std::string_view Properties::text(std::string_view name, std::string_view otherwise) const {
    return value_or((*this)[name], otherwise);
}

std::string_view Properties::name_at(std::size_t index) const {
    if (own_) return own_[index].name;
    return tables_->text(tables_->properties[range_.first + index].name);
}

Property Properties::value_at(std::size_t index) const {
    if (own_) return std::visit([](const auto& value) { return Property(value); }, own_[index].value);
    const PropertyRecord& property = tables_->properties[range_.first + index];
    switch (property.kind) {
        case PropertyKind::boolean:
            return property.bits != 0;
        case PropertyKind::integer:
            return std::bit_cast<std::int64_t>(property.bits);
        case PropertyKind::real:
            return std::bit_cast<double>(property.bits);
        case PropertyKind::text:
            return tables_->text(property.text);
        default:
            return {};
    }
}

}  // namespace laige
