#include "read/sections.hpp"

namespace laige {

void read_joins(const yaml::Value& /*tiles*/, std::size_t /*first*/, Scene& /*scene*/) {}

}  // namespace laige
