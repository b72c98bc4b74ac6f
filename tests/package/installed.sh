#!/usr/bin/env bash
# cmake --install, and then find_package from a prefix that has been moved.
. "$(dirname "$0")/../support/user_project.sh"

cmake --install "$build_folder" --prefix "$scratch/first" >/dev/null || exit 1
mv first moved
more_lines="find_package(topolife 0.1 REQUIRED COMPONENTS pictures testing)
add_executable(drawing $build_folder/tests/pictures.cpp)
target_link_libraries(drawing PRIVATE topolife::topolife topolife::pictures)
add_executable(tutorial $build_folder/tests/tutorial.cpp $source_folder/tests/support/main.cpp)
target_link_libraries(tutorial PRIVATE topolife::topolife topolife::testing)"
build_user_project find_package -DCMAKE_PREFIX_PATH="$scratch/moved"
says 0 SUCCESS user/build/tutorial
says 0 '' user/build/drawing
says 0 '^topolife [0-9]+\.[0-9]+\.[0-9]+$' moved/bin/topolife --version

needs test -x moved/bin/topolife-mpi
more_lines="find_package(topolife 0.2 REQUIRED COMPONENTS mpi)
add_executable(spread $build_folder/tests/clusters.cpp)
target_link_libraries(spread PRIVATE topolife::topolife topolife::mpi)"
build_user_project find_package
says 0 "^$(block docs/clusters.md text)\$" "$here/../support/mpirun" -n 3 user/build/spread
