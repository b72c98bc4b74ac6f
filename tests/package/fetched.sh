#!/usr/bin/env bash
# FetchContent from a git URL, as static libraries.
. "$(dirname "$0")/../support/user_project.sh"
needs command -v git

unset "${!GIT_@}"
copy_source remote
git -C remote init -q -b main && git -C remote add . &&
  git -C remote -c user.name=test -c user.email=test@localhost commit -qm topolife || exit 1
build_user_project FetchContent -DTOPOLIFE_URL="file://$scratch/remote" "${from_source[@]}"
only_libraries_were_built
