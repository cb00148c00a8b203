#pragma once

#include <filesystem>

#include "cases.hpp"

namespace laige::cli {

/// With a folder for `pictures`, each subject's first frame is written there as `CASE-SUBJECT.png`.
BenchReport bench_peers(const CaseChoice& choice, const std::filesystem::path& pictures);

}  // namespace laige::cli
