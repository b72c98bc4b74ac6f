name: topolife
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - ccache
  - pkg-config
  # The library
  - range-v3
  - libhwy
  - tbb-devel
  - zlib
  - xbyak
  # Pictures
  - libpng
  - giflib
  # Readers
  - pugixml
  # Search
  - nauty
  - openssl
  # MPI
  - openmpi
  - hdf5=*=mpi_openmpi_*
  # The command
  - cli11
  - fmt
  - nlohmann_json
  - ncurses
  - cpp-httplib
  # The Python package
  - python
  - pip
  # The testing kit, and the tests
  - rapidcheck
  - doctest
