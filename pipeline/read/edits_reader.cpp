#include "read/sections.hpp"

namespace laige {

void apply_edits_files(const yaml::Value& value, Scene& /*scene*/) {
    if (value) value.error("edits files are not supported yet");
}

}  // namespace laige
