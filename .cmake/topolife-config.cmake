include(CMakeFindDependencyMacro)
find_dependency(range-v3)
find_dependency(hwy 1.0)
find_dependency(TBB)
find_dependency(ZLIB)

include(${CMAKE_CURRENT_LIST_DIR}/topolife-targets.cmake)

# topolife::testing is there whenever RapidCheck is. Asking for the component makes its absence an error.
find_package(rapidcheck QUIET)
if(rapidcheck_FOUND AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/topolife-testing-targets.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/topolife-testing-targets.cmake)
endif()

foreach(component IN LISTS topolife_FIND_COMPONENTS)
  if(TARGET topolife::${component})
    set(topolife_${component}_FOUND TRUE)
  elseif(topolife_FIND_REQUIRED_${component})
    set(topolife_FOUND FALSE)
    set(topolife_NOT_FOUND_MESSAGE "There is no component ${component} here (testing needs RapidCheck)")
  endif()
endforeach()
