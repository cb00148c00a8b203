#include "read/sections.hpp"

namespace laige {

void read_fonts(const yaml::Value& value, Scene& /*scene*/) {
    if (value) value.error("fonts are not supported yet");
}

}  // namespace laige
