#!/usr/bin/env bash
# FetchContent from a git URL, as static libraries. Once it has fetched, it calls add_subdirectory, whose own test spends
# the minutes that compiling the libraries takes. Here the user's source is compiled, and the rest is read from the plan.
. "$(dirname "$0")/../support/user_project.sh"
needs command -v git

unset "${!GIT_@}"
copy_source remote
git -C remote init -q -b main && git -C remote add . &&
  git -C remote -c user.name=test -c user.email=test@localhost commit -qm topolife || exit 1
configure_user_project FetchContent -DTOPOLIFE_URL="file://$scratch/remote" "${from_source[@]}"
cmake --build user/build --target CMakeFiles/life.dir/main.cpp.o || exit 1

outputs=$(ninja -C user/build -t commands all | grep -o ' -o [^ ]*' | grep -vE '\.(o|gch|pch)$')
[[ $outputs == ' -o life' ]] || fail "it would link more than the user's program:" "$outputs"
link=$(ninja -C user/build -t commands -s life)
for library in core topologies rules io; do
  [[ $link == *" _deps/topolife-build/"*"/libtopolife_$library.a"* ]] || fail "$library is not linked:" "$link"
done
