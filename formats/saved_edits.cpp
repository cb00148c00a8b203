#include "internal/saved_edits.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "container.hpp"
#include "laige/compiler.hpp"
#include "varints.hpp"
#include "wire.hpp"

namespace laige::saved {
namespace {

struct Header {
    std::uint64_t magic = container::letters("\x89LEDIT\r\n");
    std::uint32_t format = version;

    static auto fields(auto& r) { return std::tie(r.magic, r.format); }
};

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

/// With its bytes reversed, a round floating-point number is a small integer.
template <class Bits>
Bits reversed(Bits bits) {
    Bits result = 0;
    for (std::size_t byte = 0; byte < sizeof bits; ++byte, bits >>= 8) result = result << 8 | (bits & 0xFF);
    return result;
}

class Writer {
public:
    explicit Writer(std::vector<std::byte>& bytes) : bytes_(bytes) {}

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            put_number(reversed(std::bit_cast<wire::Bits<T>>(value)));
        } else if constexpr (std::is_signed_v<T>) {
            put_number(zigzag(value));
        } else if constexpr (wire::Scalar<T>) {
            put_number(static_cast<std::uint64_t>(value));
        } else if constexpr (std::is_same_v<T, Colour>) {
            put(number_of(value));
        } else if constexpr (requires { T::length(); }) {
            for (int axis = 0; axis < T::length(); ++axis) put(value[axis]);
        } else {
            std::apply([this](const auto&... fields) { this->put_record(fields...); }, T::fields(value));
        }
    }

    void put(const std::string& text) {
        put_number(text.size());
        const auto letters = std::as_bytes(std::span(text));
        bytes_.insert(bytes_.end(), letters.begin(), letters.end());
    }

    template <class T>
    void put(const std::vector<T>& list) {
        put_number(list.size());
        for (const T& item : list) put(item);
    }

    template <class T>
    void put(const std::optional<T>& value) {
        if (value) put(*value);
    }

private:
    LAIGE_NOINLINE void put_number(std::uint64_t number) { append_varint(bytes_, number); }

    /// A record starts with a bit for each of its optional fields.
    template <class... Fields>
    void put_record(const Fields&... fields) {
        std::uint64_t present = 0;
        int bit = 0;
        const auto note = [&]<class T>(const T& field) {
            if constexpr (is_optional<T>) present |= std::uint64_t{field.has_value()} << bit++;
        };
        (note(fields), ...);
        put_number(present);
        (put(fields), ...);
    }

    std::vector<std::byte>& bytes_;
};

/// After a fault it reads zeros.
class Reader {
public:
    Reader(std::span<const std::byte> bytes, const std::vector<std::string>& names)
        : rest_(reinterpret_cast<const char*>(bytes.data()), bytes.size()), names_(names) {}

    Result<> finish() const {
        if (is_newer_)
            return fail(ErrorCode::unsupported, "the saved edits hold something that only a newer laige knows");
        if (is_faulty_ || !rest_.empty()) return damaged("they hold an invalid record");
        return {};
    }

    template <class T>
    void take(T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            value = std::bit_cast<T>(
                reversed(static_cast<wire::Bits<T>>(take_number(std::numeric_limits<wire::Bits<T>>::max()))));
        } else if constexpr (std::is_signed_v<T>) {
            value = static_cast<T>(unzigzag(take_number(std::numeric_limits<wire::Bits<T>>::max())));
        } else if constexpr (wire::Scalar<T>) {
            value =
                static_cast<T>(take_number(std::is_same_v<T, bool> ? 1 : std::numeric_limits<wire::Bits<T>>::max()));
        } else if constexpr (std::is_same_v<T, Colour>) {
            value = tint_of(static_cast<std::uint32_t>(take_number(UINT32_MAX)));
        } else if constexpr (requires { T::length(); }) {
            for (int axis = 0; axis < T::length(); ++axis) take(value[axis]);
        } else {
            std::apply([this](auto&... fields) { this->take_record(fields...); }, T::fields(value));
        }
    }

    void take(Name& name) {
        name = static_cast<Name>(take_number(UINT32_MAX));
        is_faulty_ = is_faulty_ || index_of(name) >= names_.size();
        if (is_faulty_ || names_[index_of(name)].size() <= max_shared_name) return;
        used_.resize(names_.size());
        is_faulty_ = std::exchange(used_[index_of(name)], 1) != 0;
    }

    void take(std::string& text) {
        const std::uint64_t size = take_number(rest_.size());
        is_faulty_ = is_faulty_ || size > rest_.size();
        text = rest_.substr(0, static_cast<std::size_t>(size));
        rest_.remove_prefix(text.size());
    }

    template <class T>
    void take(std::vector<T>& list) {
        for (std::uint64_t count = take_number(rest_.size()); count > 0 && !is_faulty_; --count)
            take(list.emplace_back());
    }

private:
    LAIGE_NOINLINE std::uint64_t take_number(std::uint64_t most) {
        const auto number = is_faulty_ ? std::nullopt : take_varint(rest_);
        is_faulty_ = !number || *number > most;
        return is_faulty_ ? 0 : number.value_or(0);
    }

    template <class... Fields>
    void take_record(Fields&... fields) {
        std::uint64_t present = take_number(UINT64_MAX);
        if (present >> (static_cast<int>(is_optional<Fields>) + ...) != 0) is_faulty_ = is_newer_ = true;
        const auto take_field = [&]<class T>(T& field) {
            if constexpr (is_optional<T>) {
                if ((present & 1) != 0) take(*(field = typename T::value_type{}));
                present >>= 1;
            } else {
                take(field);
            }
        };
        (take_field(fields), ...);
    }

    std::string_view rest_;
    const std::vector<std::string>& names_;
    std::vector<std::uint8_t> used_;  ///< By name, for the long ones.
    bool is_faulty_ = false;
    bool is_newer_ = false;
};

Result<CellsOfOneMap> decode_format_1(std::span<const std::byte> body) {
    CellsOfOneMap saved;
    std::uint64_t count = 0;
    constexpr std::size_t start = sizeof saved.map_digest + sizeof count;
    if (body.size() < start) return damaged("they are too short");
    const std::byte* at = body.data();
    wire::load(at, saved.map_digest);
    wire::load(at, count);
    if (count > body.size() || count * wire::size_of<Cell>() != body.size() - start)
        return damaged("their size is not what their header says");
    saved.cells.resize(static_cast<std::size_t>(count));
    for (Cell& cell : saved.cells) wire::load(at, cell);
    if (std::ranges::adjacent_find(saved.cells, std::greater_equal(), &Cell::order) != saved.cells.end())
        return damaged("their cells are out of order");
    return saved;
}

}  // namespace

tl::unexpected<Error> damaged(const std::string& what) {
    return fail(ErrorCode::damaged, "the saved edits are damaged: " + what);
}

std::vector<std::byte> encode(const Edits& edits) {
    std::vector<std::byte> bytes;
    wire::append(bytes, Header());
    Writer(bytes).put(edits);
    wire::append(bytes, container::checksum(bytes));
    return bytes;
}

Result<std::variant<Edits, CellsOfOneMap>> decode(std::span<const std::byte> bytes) {
    std::uint64_t checksum = 0;
    if (bytes.size() < wire::size_of<Header>() + sizeof checksum) return damaged("they are too short");
    Header header;
    const std::byte* at = bytes.data();
    wire::load(at, header);
    if (header.magic != Header().magic) return fail(ErrorCode::damaged, "these bytes are not laige's saved edits");
    if (header.format < 1 || header.format > version) {
        return fail(ErrorCode::unsupported, "the saved edits have format version " + std::to_string(header.format) +
                                                ", and this laige reads versions 1 to " + std::to_string(version));
    }
    const auto covered = bytes.first(bytes.size() - sizeof checksum);
    at = covered.data() + covered.size();
    wire::load(at, checksum);
    if (checksum != container::checksum(covered)) return damaged("they fail their checksum");
    const auto body = covered.subspan(wire::size_of<Header>());
    if (header.format == 1) return decode_format_1(body);
    Edits edits;
    Reader reader(body, edits.names);
    reader.take(edits);
    if (auto whole = reader.finish(); !whole) return fail(whole.error());
    return edits;
}

}  // namespace laige::saved
