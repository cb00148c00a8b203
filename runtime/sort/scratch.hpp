#pragma once

#include <cstddef>
#include <memory>

namespace laige::sort {

/// An array left uninitialised, so that pages which are never used take no memory.
template <class T>
class Scratch {
public:
    explicit Scratch(std::size_t size) : values_(std::make_unique_for_overwrite<Array>(size)) {}

    T* data() { return values_.get(); }
    const T* data() const { return values_.get(); }

private:
    using Array = T[];  // NOLINT(modernize-avoid-c-arrays): a vector would write every element.
    std::unique_ptr<Array> values_;
};

}  // namespace laige::sort
