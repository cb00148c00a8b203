#include <cstring>
#include <limits>

#include <link.h>
#include <sys/auxv.h>

#include "bake/cache/code_identity.hpp"
#include "laige/files.hpp"

namespace laige {
namespace {

/// The linker's hash of the object, or empty.
std::string_view build_id_of(const dl_phdr_info& object) {
    for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
        if (segment.p_type != PT_NOTE) continue;
        const std::size_t alignment = segment.p_align == 8 ? 8 : 4;
        const auto aligned = [&](std::size_t size) { return (size + alignment - 1) / alignment * alignment; };
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
        std::string_view notes(reinterpret_cast<const char*>(object.dlpi_addr + segment.p_vaddr), segment.p_memsz);
        for (ElfW(Nhdr) note; notes.size() >= sizeof note;) {
            std::memcpy(&note, notes.data(), sizeof note);
            const std::size_t content = aligned(sizeof note + note.n_namesz);
            if (content + note.n_descsz > notes.size()) break;
            if (note.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof note).starts_with(ELF_NOTE_GNU))
                return notes.substr(content, note.n_descsz);
            notes.remove_prefix(std::min(notes.size(), aligned(content + note.n_descsz)));
        }
    }
    return {};
}

int add_loaded_object(dl_phdr_info* object, std::size_t /*size*/, void* hasher) {
    if (object->dlpi_addr != 0 && object->dlpi_addr == ::getauxval(AT_SYSINFO_EHDR)) return 0;  // the kernel's
    if (const std::string_view id = build_id_of(*object); !id.empty()) {
        static_cast<Hasher*>(hasher)->add(id);
        return 0;
    }
    const auto file = read_file(*object->dlpi_name == '\0' ? "/proc/self/exe" : object->dlpi_name,
                                std::numeric_limits<std::uintmax_t>::max());
    if (file) static_cast<Hasher*>(hasher)->add(digest_of(*file));
    return file ? 0 : 1;
}

std::optional<Digest> identify_loaded_code() {
    Hasher hasher("code");
    return ::dl_iterate_phdr(add_loaded_object, &hasher) == 0 ? std::optional(hasher.digest()) : std::nullopt;
}

/// Taken before `main`, since a window's drivers come later and must not set the viewer apart from other commands.
const std::optional<Digest> code_at_start = identify_loaded_code();

}  // namespace

std::optional<Digest> code_identity() {
    return code_at_start;
}

}  // namespace laige
