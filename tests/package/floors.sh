#!/usr/bin/env bash
# The check on includes passes on the source, and fails on each kind of mistake.
. "$(dirname "$0")/../support/checks.sh"

says 0 '^$' "$source_folder/.ci/check-floors"

# refuses PATTERN FILE HEADER
refuses() {
  rm -rf tree
  mkdir -p tree/{lib,rules,topologies,demos} "tree/$(dirname "$2")"
  echo "#include \"$3\"" >"tree/$2"
  says 1 "$1" "$source_folder/.ci/check-floors" tree
}
refuses 'layouts is above bits' lib/src/bits/a.cpp layouts/layout.hpp
refuses 'may not use the tiles engine' lib/src/engines/dense/a.cpp engines/tiles/tiles.hpp
refuses 'may not use the dense engine' lib/src/engines/a.hpp engines/dense/dense.hpp
refuses 'on no floor' lib/src/utils/a.cpp base/text.hpp
refuses 'does not climb' lib/src/base/a.cpp base/../world/choice.hpp
refuses 'private to lib/src' rules/src/a.cpp stores/store.hpp
refuses 'private to lib/io' rules/src/a.cpp bytes/input.hpp
refuses 'private to lib/io' lib/pictures/src/a.cpp patterns/pattern.hpp
refuses 'only installed ones' lib/include/topolife/a.hpp base/text.hpp
