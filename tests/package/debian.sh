#!/usr/bin/env bash
command -v dpkg-shlibdeps >/dev/null && command -v file >/dev/null && [[ -f $1/../CPackConfig.cmake && ${CONDA_PREFIX:-} != */topolife ]] || exit 77
. "$(dirname "$0")/../support/user_project.sh"

cpack --config "$build_folder/CPackConfig.cmake" -B . >/dev/null || exit 1
for package in topolife_*.deb libtopolife-dev_*.deb; do dpkg-deb -x "$package" root || exit 1; done
says 0 'libtbb' dpkg-deb -f topolife_*.deb Depends
says 0 '"population":116' root/usr/bin/topolife run r-pentomino -g 1103 --json
says 0 '' test -s root/usr/share/man/man1/topolife.1 -a -s root/usr/share/bash-completion/completions/topolife
build_user_project find_package -DCMAKE_PREFIX_PATH="$scratch/root/usr"
