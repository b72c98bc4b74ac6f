include(CMakeFindDependencyMacro)
find_dependency(range-v3)
find_dependency(hwy 1.0)
find_dependency(TBB)
find_dependency(ZLIB)

include(${CMAKE_CURRENT_LIST_DIR}/topolife-targets.cmake)

# The optional components are there whenever their dependencies are. Asking for one makes its absence an error.
find_package(rapidcheck QUIET)
if(rapidcheck_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/topolife-testing-targets.cmake OPTIONAL)
endif()
find_package(PNG QUIET)
find_package(GIF QUIET)
if(PNG_FOUND AND GIF_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/topolife-pictures-targets.cmake OPTIONAL)
endif()

find_package(pugixml QUIET)
if(PNG_FOUND AND pugixml_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/topolife-readers-targets.cmake OPTIONAL)
endif()

find_library(TOPOLIFE_CRYPTO_LIBRARY crypto)
find_library(TOPOLIFE_NAUTY_LIBRARY nauty)
if(TOPOLIFE_CRYPTO_LIBRARY AND TOPOLIFE_NAUTY_LIBRARY)
  include(${CMAKE_CURRENT_LIST_DIR}/topolife-search-targets.cmake OPTIONAL)
endif()

# Looking for MPI takes a while, so this one is there only for those who ask.
if("mpi" IN_LIST topolife_FIND_COMPONENTS)
  find_package(MPI QUIET COMPONENTS CXX)
  if(MPI_CXX_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/topolife-mpi-targets.cmake OPTIONAL)
  endif()
endif()

foreach(component IN LISTS topolife_FIND_COMPONENTS)
  if(TARGET topolife::${component})
    set(topolife_${component}_FOUND TRUE)
  elseif(topolife_FIND_REQUIRED_${component})
    set(topolife_FOUND FALSE)
    set(topolife_NOT_FOUND_MESSAGE
        "There is no component ${component} here; the manual's page on installing says what each needs")
  endif()
endforeach()
