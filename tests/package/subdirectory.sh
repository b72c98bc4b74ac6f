#!/usr/bin/env bash
# add_subdirectory, as shared libraries and without machine code; and then those, installed and moved.
. "$(dirname "$0")/../support/user_project.sh"

copy_source user/topolife
build_user_project add_subdirectory -DBUILD_SHARED_LIBS=ON -DTOPOLIFE_MACHINE_CODE=OFF -DTOPOLIFE_INSTALL=ON "${from_source[@]}"
says 0 '^user/build/life$' find user/build -type f -executable ! -name '*.so*' ! -path '*/CMakeFiles/*'
says 0 libtopolife_core.so ldd user/build/life

cmake --install user/build --prefix "$scratch/first" >/dev/null || exit 1
mv first moved
rm -r user
build_user_project find_package -DCMAKE_PREFIX_PATH="$scratch/moved"
