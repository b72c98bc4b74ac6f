# Bash completion for topolife. It asks the command itself what there is, so it cannot fall behind.

# _topolife_names LIST HEADING: the first column under a heading of one of the command's lists.
_topolife_names() {
  "${COMP_WORDS[0]%-mpi}" "$1" | awk -v heading="^$2" '/^[^ ]/ { wanted = $0 ~ heading } wanted && /^  [a-z0-9]/ { print $1 }'
}

_topolife() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
  if ((COMP_CWORD == 1)); then
    choices='run play census serve rules topologies patterns --help --version'
    [[ ${COMP_WORDS[0]} != *-mpi ]] || choices='run census --help --version'
  elif [[ $word == -* ]]; then
    choices=$("${COMP_WORDS[0]%-mpi}" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -- '--[a-z][a-z-]*' | sort -u)
  else
    case $before in
      -t | --topology)
        choices=$(_topolife_names topologies Topologies | sed '/^infinite$/!s/$/:/')
        compopt -o nospace 2>/dev/null
        ;;
      -n | --neighbours) choices=$(_topolife_names topologies Neighbours) ;;
      -r | --rule) choices=$(_topolife_names rules Names) ;;
      --engine) choices='auto dense graph tiles hashlife loop sparse light-cone reference' ;;
      --as) choices='grid coords negative edge-list edge-table adjacency-list matrix multiline-list metis' ;;
      --symmetry) choices='C1 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4 D8_1 D8_4 8x32 4x64 2x128 1x256' ;;
      --format) choices='text coords rle rle3 cells macrocell npy svg png gif csv' ;;
      run | play)
        mapfile -t COMPREPLY < <(compgen -W "$(_topolife_names patterns Patterns)" -f -- "$word")
        compopt -o filenames 2>/dev/null
        return
        ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _topolife topolife topolife-mpi
