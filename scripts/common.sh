# What `dev` and the scripts in this folder share. They source it from the repository's root.
# shellcheck shell=bash disable=SC2034

build_packages=(g++ cmake ninja-build python3-glad
    libcli11-dev libegl-dev libexif-dev libexpected-dev libfmt-dev libfreetype-dev libgif-dev libglfw3-dev libglm-dev
    libhwy-dev libimgui-dev libpugixml-dev libstb-dev libwebp-dev libxxhash-dev libyaml-cpp-dev libzstd-dev
    nlohmann-json3-dev zlib1g-dev libegl-mesa0 libgl1 libgl1-mesa-dri libglx-mesa0)
package_packages=(dpkg-dev file)
test_packages=("${package_packages[@]}" fonts-dejavu-core git libsdl2-dev make
    clang-19 glslang-tools libgl-dev libgmock-dev libgtest-dev librapidcheck-dev libx11-dev mesa-vulkan-drivers
    python3-jsonschema python3-numpy python3-pil python3-xxhash python3-yaml python3-zstandard
    tiled x11-xkb-utils xdotool xvfb)
fuzz_packages=(clang-19 libclang-rt-19-dev llvm-19)
peer_packages=(libsdl2-dev libsfml-dev xauth xvfb)
lint_packages=(clang-format-19 clang-tidy-19 flake8 mypy shellcheck)

install() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing is installed. The equivalents of these are needed: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}" >&2; exit 1; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}"
}

build() {
    local preset=$1
    shift
    cmake --preset "$preset" --log-level=WARNING "$@" >/dev/null
    cmake --build --preset "$preset" --parallel "$(nproc)"
}

build_program() {
    install "${build_packages[@]}"
    build release -DLAIGE_BUILD_TESTS=OFF
}

# build/bin/laige, which a build for another platform bakes with. A build that is set up already keeps its settings.
build_host_program() {
    [[ -f build/build.ninja ]] || build_program
    cmake --build --preset release --parallel "$(nproc)" --target laige
}
