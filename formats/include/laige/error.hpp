#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <utility>

#include <tl/expected.hpp>

#include "laige/compiler.hpp"

namespace laige {

enum class ErrorCode : std::uint8_t {
    invalid,      ///< An argument or a definition breaks a rule.
    not_found,    ///< Nothing has that name, or an id is null, unknown or from elsewhere.
    budget,       ///< A capacity given at set-up would be exceeded.
    io,           ///< The operating system refused a read or a write.
    damaged,      ///< The bytes are not a whole, consistent pack or set of saved edits.
    unsupported,  ///< A newer format, or a graphics driver that lacks something.
};

struct Error {
    ErrorCode code = ErrorCode::invalid;
    std::string message;
};

}  // namespace laige

/// Makes `result.value()` on a failure throw an exception whose `what()` is the error's message.
template <>
class tl::bad_expected_access<laige::Error> : public std::exception {
public:
    explicit bad_expected_access(laige::Error error) : error_(std::move(error)) {}
    const char* what() const noexcept override { return error_.message.c_str(); }
    const laige::Error& error() const noexcept { return error_; }

private:
    laige::Error error_;
};

namespace laige {

template <class T = void>
using Result = tl::expected<T, Error>;

/// Throws a failure as `.value()` does, which a `Result<>` lacks.
inline void or_throw(const Result<>& result) {
    if (!result) throw tl::bad_expected_access<Error>(result.error());
}

// Marked cold, so that the code which words an error is compiled for size.
LAIGE_COLD LAIGE_NOINLINE inline tl::unexpected<Error> fail(Error error) {
    return tl::unexpected(std::move(error));
}

LAIGE_COLD LAIGE_NOINLINE inline tl::unexpected<Error> fail(ErrorCode code, std::string message) {
    return fail(Error{code, std::move(message)});
}

}  // namespace laige
