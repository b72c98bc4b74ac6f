# Sourced by the package tests.
. "$(dirname "$0")/../support/checks.sh"

# configure_user_project WAY [CMAKE_ARGS]: sets up the README's program, with the lines of the manual that name that way
# of getting topolife.
configure_user_project() {
  mkdir -p user
  block README.md cpp >user/main.cpp
  block docs/installing.md cmake add_executable | sed '/^find_package/d' | sed '2r /dev/fd/3' >user/CMakeLists.txt \
    3< <(block docs/installing.md cmake "$1" | grep -v '^cmake_min\|^project\|life main\|life PRIVATE')
  printf '%s\n' "${more_lines:-}" >>user/CMakeLists.txt
  cmake -S user -B user/build -G Ninja "${@:2}" || exit 1
}

# build_user_project WAY [CMAKE_ARGS]: also builds it, and checks that it prints what the README shows.
build_user_project() {
  configure_user_project "$@"
  cmake --build user/build || exit 1
  [[ $(user/build/life) == "$(block README.md text)" ]] || fail "the README's program prints something else"
}

copy_source() {
  mkdir -p "$1"
  cp -r "$source_folder"/{CMakeLists.txt,LICENSE,.cmake,lib,topologies,rules,demos,tests} "$1"
}

# For a build from source: unoptimised to be quick, and with all hidden that only the command or the tests need.
from_source=(-DCMAKE_BUILD_TYPE=None -DTOPOLIFE_UNITY_BUILD=TARGETS)
for package in CLI11 fmt nlohmann_json httplib PkgConfig PNG GIF doctest rapidcheck; do
  from_source+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON" --no-warn-unused-cli)
done
