#!/usr/bin/env bash
. "$(dirname "$0")/../support/user_project.sh"
needs command -v dpkg-shlibdeps
needs command -v file
needs test -f "$build_folder/CPackConfig.cmake" -a "$(basename "${CONDA_PREFIX:-none}")" != topolife

cpack --config "$build_folder/CPackConfig.cmake" -B . >/dev/null || exit 1
for package in topolife_*.deb libtopolife-dev_*.deb; do dpkg-deb -x "$package" root || exit 1; done
says 0 'libtbb' dpkg-deb -f topolife_*.deb Depends
says 0 '"population":116' root/usr/bin/topolife run r-pentomino -g 1103 --json
says 0 '' test -s root/usr/share/man/man1/topolife.1 -a -s root/usr/share/bash-completion/completions/topolife
build_user_project find_package -DCMAKE_PREFIX_PATH="$scratch/root/usr"

needs test -x "$build_folder/bin/topolife-mpi"
says 1 '' grep -q mpi <(dpkg-deb -f topolife_*.deb Depends && dpkg-deb -f libtopolife-dev_*.deb Depends)
says 0 'libhdf5-openmpi.*openmpi-bin|openmpi-bin.*libhdf5-openmpi' dpkg-deb -f topolife-mpi_*.deb Depends
says 0 'bin/topolife-mpi.*man1/topolife-mpi.1' dpkg-deb -c topolife-mpi_*.deb
