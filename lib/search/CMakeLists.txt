topolife_library(search OPTIONAL)
# Debian keeps the one header that depends on the processor in a folder of its own.
target_include_directories(topolife_search SYSTEM PRIVATE ${TOPOLIFE_CRYPTO_FOLDER}
  ${TOPOLIFE_NAUTY_FOLDER}/nauty ${TOPOLIFE_NAUTY_FOLDER}/${CMAKE_LIBRARY_ARCHITECTURE}/nauty)
target_link_libraries(topolife_search PUBLIC topolife::core PRIVATE ${TOPOLIFE_CRYPTO_LIBRARY} ${TOPOLIFE_NAUTY_LIBRARY})
